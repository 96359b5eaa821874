#include "routes/route.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text.h"

static bool skip(const char **at, const char *expected) {
    size_t length = strlen(expected);
    bool found = strncasecmp(*at, expected, length) == 0;
    *at += found ? length : 0;
    return found;
}

/* Too many digits give the largest value, which is refused later as out of reach. */
static bool read_integer(const char **at, int64_t *value) {
    const char *digits = *at + (**at == '-');
    size_t count = strspn(digits, "0123456789");
    *value = strtoll(*at, NULL, 10);
    *at = digits + count;
    return count > 0;
}

static bool read_extension(struct path *path, const char *rest, struct error *error) {
    const struct route *route = &path->route;
    const char *extension = *rest ? rest + 1 : route->extension ? route->extension : "";
    if ((path->target.format = format_named(route->contents, extension)))
        return true;
    size_t count = 0;
    while (format_holding(route->contents, count))
        count++;
    char known[120] = "";
    for (size_t i = 0; i < count; i++)
        text_append_choice(known, sizeof known, format_holding(route->contents, i)->extension, i,
                           count);
    return error_set(error, ERROR_NOT_FOUND, "the extension of %s must be %s, not %s", route->path,
                     known, quote(extension).text);
}

static bool read_tile(struct path *path, const char *at, struct error *error) {
    struct tile *tile = &path->target.tile;
    bool numbered = read_integer(&at, &tile->zoom) && skip(&at, "/") &&
                    read_integer(&at, &tile->x) && skip(&at, "/") && read_integer(&at, &tile->y);
    path->target.is_doubled = skip(&at, "@2x");
    if (numbered && (*at == '.' || *at == '\0'))
        return read_extension(path, at, error);
    return error_set(error, ERROR_NOT_FOUND,
                     "a tile's path has three whole numbers, as in " TILES_PREFIX
                     "2/1/1.png or " TILES_PREFIX "2/1/1@2x.png");
}

bool path_parse(struct path *path, route_list *routes, const char *text, const char *lack,
                struct error *error) {
    size_t count = 0;
    for (struct route route; (route = routes(count)).path; count++) {
        *path = (struct path){route, {route.output, .is_tile = route.is_tile}};
        const char *rest = text;
        if (!skip(&rest, route.is_tile ? TILES_PREFIX : route.path))
            continue;
        if (route.is_tile)
            return read_tile(path, rest, error);
        if (route.contents && (*rest == '.' || *rest == '\0'))
            return read_extension(path, rest, error);
        if (*rest == '\0')
            return true;
    }
    char known[400] = "";
    for (size_t i = 0; i < count; i++)
        text_append_choice(known, sizeof known, routes(i).path, i, count);
    return error_set(error, ERROR_NOT_FOUND, "%s %s; try %s", lack, quote(text).text, known);
}

static bool may_be_named(const struct format *made, const struct format *named) {
    for (const char *const *other = made->also_named; other && *other; other++)
        if (strcmp(*other, named->extension) == 0)
            return true;
    return made == named;
}

bool path_check_file_name(const struct path *path, const char *name, struct error *error) {
    const char *dot = strrchr(name, '.');
    const struct format *made = path->target.format,
                        *named = dot ? format_named(CONTENT_ANY, dot + 1) : NULL;
    return !named || (made && may_be_named(made, named)) ||
           error_invalid(
               error, "name",
               "the path gives .%s, but the file is named %s; give both the same extension",
               made ? made->extension : "json", quote(name).text);
}
