/* What the server answers without the engine's workers. For http/ only. */
#pragma once

#include "http/exchange.h"

typedef enum MHD_Result page_sender(struct exchange *exchange);

/* NULL if the request is for none of them. */
page_sender *page_for(const struct exchange *exchange);
