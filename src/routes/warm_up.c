#include "routes/warm_up.h"

#include "outputs/files.h"

static bool draw_one(const struct style *style, const struct view *view, struct worker *worker,
                     struct error *error) {
    static const struct policy policy = {.image_side = 16};
    struct target target = {&image_output, format_named(CONTENT_PIXELS, image_output.extension)};
    struct args args = {0};
    struct request request = {0};
    struct piece piece = {.unfinished = true, .is_long = true, .memory.bytes = SIZE_MAX};
    bool drawn = args_add_text(&args, "style", style->name, error) &&
                 args_add_text(&args, "view", view->name, error) &&
                 args_add_text(&args, "width", "16", error) &&
                 files_read_request(&request, &policy, &target, &args, error);
    struct file file = file_of(&request);
    struct cut cut;
    drawn = drawn && (image_output.cut(&file, &cut) || error_no_memory(error));
    while (drawn && piece.unfinished)
        drawn = file_make_strip(&file, &cut, 0, worker, &piece, error);
    piece_drop_drafts(&piece);
    blob_release(piece.bytes);
    scratch_reset(worker->workspace.scratch);
    request_clear(&request);
    args_clear(&args);
    return drawn;
}

bool warm_up(struct worker *worker, struct error *error) {
    for (size_t style = 0; style_at(style); style++)
        for (size_t view = 0; view_at(view); view++)
            if (!draw_one(style_at(style), view_at(view), worker, error))
                return false;
    return true;
}
