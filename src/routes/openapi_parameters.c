#include "routes/openapi_parameters.h"

#include "base/text.h"
#include "params/parse.h"
#include "params/schema.h"
#include "routes/openapi_schema.h"

static json_t *declared_schema(const struct param *param) {
    struct value fallback;
    struct error error;
    json_t *schema = parse_default(param, &fallback, &error)
                         ? schema_of(param, param->fallback ? &fallback : NULL)
                         : NULL;
    value_clear(param, &fallback);
    return schema;
}

/* A name that several algorithms, styles or views share gets a schema that allows any of them. */
static void add_schema(json_t **schemas, const struct param *param, const struct home *home) {
    json_t *schema = declared_schema(param);
    if (!home->kind && json_object_get(*schemas, param->name)) {
        json_decref(schema);
        return;
    }
    if (!home->kind) {
        json_put(&schema, "x-group", json_string(home->title));
        json_put(schemas, param->name, schema);
        return;
    }
    if (!json_object_get(*schemas, param->name))
        json_put(schemas, param->name, json_pack("{s[]}", "anyOf"));
    json_put(&schema, "title", json_sprintf("%s=%s", home->kind, home->name));
    json_t *choices = json_object_get(json_object_get(*schemas, param->name), "anyOf");
    if (json_array_append_new(choices, schema) != 0)
        json_put(schemas, param->name, NULL);
}

/* An object with whatever `add` puts in it for each parameter in some groups. */
static json_t *gather(unsigned groups, void (*add)(json_t **object, const struct param *param,
                                                   const struct home *home)) {
    json_t *object = json_object();
    struct home home;
    for (size_t i = 0; (home = vocabulary_at(i)).table; i++)
        for (size_t j = 0; home.group & groups && j < home.table->count; j++)
            add(&object, &home.table->params[j], &home);
    return object;
}

json_t *openapi_parameter_schemas(void) {
    return gather(~0U, add_schema);
}

static json_t *choices_pattern(const struct param *item) {
    char words[1024] = "";
    for (size_t i = 0; param_word(item, i); i++)
        text_append(words, sizeof words, "%s%s", i ? "|" : "", param_word(item, i));
    return json_sprintf("^(%s)(,(%s))*$", words, words);
}

/* Generated clients repeat the name for each item of an array, or refuse one that is nested,
 * whatever `explode` and `content` say. So in a query a list is text. */
static json_t *list_as_text(const struct param *param) {
    json_t *schema = json_pack("{ss ss s[s]}", "type", "string", "description", param->description,
                               "examples", param->example);
    if (param->item->type == PARAM_CHOICE)
        json_put(&schema, "pattern", choices_pattern(param->item));
    return schema;
}

static void add_component(json_t **components, const struct param *param, const struct home *home) {
    (void)home;
    json_t *schema =
        param->type == PARAM_LIST ? list_as_text(param) : reference("schemas", param->name);
    json_put(components, param->name,
             json_pack("{ss ss so}", "name", param->name, "in", "query", "schema", schema));
}

json_t *openapi_query_components(void) {
    return gather(~(unsigned)GROUP_ENTRY, add_component);
}

/* A body may have a whole number for text, as in "seed": 7, and an array for a pair. */
static void add_member(json_t **members, const struct param *param, const struct home *home) {
    (void)home;
    json_t *schema = reference("schemas", param->name);
    if (param->type == PARAM_TEXT)
        schema = json_pack("{s[oo]}", "anyOf", schema, of_type("integer"));
    if (param->type == PARAM_PAIR)
        schema = json_pack("{s[oo]}", "anyOf", schema, schema_of_pair());
    json_put(members, param->name, schema);
}

json_t *openapi_query(const struct route *route) {
    json_t *members = gather(route->groups, add_member), *list = members ? json_array() : NULL,
           *member;
    const char *name;
    json_object_foreach (members, name, member) {
        json_push(&list, reference("parameters", name));
    }
    json_decref(members);
    return list;
}

json_t *openapi_body(const struct route *route) {
    json_t *body =
        json_pack("{ss so}", "type", "object", "properties", gather(route->groups, add_member));
    if (route->takes_entries)
        body = json_pack("{ss s[s] s{so so}}", "type", "object", "required", "requests",
                         "properties", "defaults", body, "requests", list_of(json_incref(body)));
    return json_pack("{sb so}", "required", route->takes_entries, "content",
                     content_of("application/json", body));
}
