/* Normalizing configured values. */
#include "server/config.h"

#include <ctype.h>
#include <string.h>

static void remove_default_port(char *origin, const char *scheme, const char *port)
{
    char *last_colon = strrchr(origin, ':');
    if (strncmp(origin, scheme, strlen(scheme)) == 0 && strcmp(last_colon, port) == 0)
        *last_colon = '\0';
}

bool add_cors_origin(cors_origin_list *list, const char *origin, size_t length)
{
    if (list->count == MAX_CORS_ORIGINS || length >= CORS_ORIGIN_SIZE)
        return false;
    char *normalized = list->origins[list->count];
    length -= length > 0 && origin[length - 1] == '/';
    for (size_t i = 0; i < length; i++) {
        if (!isgraph((unsigned char)origin[i]))
            return false;
        normalized[i] = (char)tolower((unsigned char)origin[i]);
    }
    normalized[length] = '\0';
    remove_default_port(normalized, "http://", ":80");
    remove_default_port(normalized, "https://", ":443");

    const char *separator = strstr(normalized, "://");
    const bool is_valid =
        strcmp(normalized, "*") == 0 ||
        (separator && separator > normalized && separator[3] && !strpbrk(separator + 3, "/*?#"));
    list->count += is_valid;
    return is_valid;
}
