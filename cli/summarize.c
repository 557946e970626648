/* fewest summarize: merges lines of solve --json, such as those of a run's shards. */
#include "api/json_parser.h"
#include "api/request_limits.h"
#include "api/result_json.h"
#include "cli/commands.h"
#include "cli/input_file.h"
#include "cli/summary.h"
#include "server/print_error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    outcome_summary summary;
    int64_t *indices; /* of the results that have one */
    size_t index_count, index_capacity;
} result_set;

static bool append_index(result_set *results, int64_t index)
{
    if (results->index_count == results->index_capacity) {
        const size_t capacity = (2 * results->index_capacity) + 1024;
        int64_t *indices = reallocarray(results->indices, capacity, sizeof *indices);
        if (!indices)
            return false;
        results->indices = indices;
        results->index_capacity = capacity;
    }
    results->indices[results->index_count++] = index;
    return true;
}

static bool read_integer_member(const cJSON *object, const char *name, int64_t maximum,
                                int64_t *value)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
    return member && parse_json_integer(member, 0, maximum, value);
}

/* Returns what is wrong with `result`, or NULL. */
static const char *add_result(result_set *results, const cJSON *result)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(result, "status"));
    fewest_outcome outcome = {};
    while (name && (int)outcome.status < FEWEST_STATUS_COUNT &&
           strcmp(name, get_status_name(outcome.status)) != 0)
        outcome.status++;
    int64_t steps = 0;
    if (!name || (int)outcome.status == FEWEST_STATUS_COUNT ||
        (has_solution(outcome) && !read_integer_member(result, "steps", FEWEST_MAX_MOVES, &steps)))
        return "expected a line of fewest solve --json";
    outcome.steps = (int)steps;
    count_outcome(&results->summary, outcome);
    int64_t index = 0;
    if (read_integer_member(result, "index", 2 * MAX_SAFE_INTEGER, &index) &&
        !append_index(results, index))
        return strerror(ENOMEM);
    return nullptr;
}

static bool read_results(result_set *results, FILE *stream, const char *name)
{
    char *line = nullptr;
    size_t capacity = 0;
    const char *cause = nullptr;
    int64_t line_number = 0;
    for (ssize_t length; !cause && (length = getline(&line, &capacity, stream)) >= 0;) {
        line_number++;
        if (strspn(line, " \t\r\n") == (size_t)length)
            continue;
        cJSON *result = cJSON_ParseWithOpts(line, nullptr, true);
        cause = add_result(results, result);
        cJSON_Delete(result);
    }
    free(line);
    if (cause)
        return print_error("%s: line %" PRId64 ": %s", name, line_number, cause);
    return feof(stream) || print_error("%s: %s", name, strerror(errno));
}

static bool read_input(result_set *results, const options *arguments, int index)
{
    const char *path = get_input_path(arguments, index);
    FILE *stream = path ? fopen(path, "re") : stdin;
    if (!stream)
        return print_error("%s: %s", path, strerror(errno));
    const bool is_valid = read_results(results, stream, get_input_name(arguments, index));
    if (path)
        fclose(stream);
    return is_valid;
}

static int compare_indices(const void *first, const void *second)
{
    return (*(const int64_t *)first > *(const int64_t *)second) -
           (*(const int64_t *)first < *(const int64_t *)second);
}

/* Requires each index from --start on exactly once, up to --count or else the largest. */
static bool check_indices(result_set *results, const options *arguments)
{
    int64_t *indices = results->indices;
    const int64_t count = (int64_t)results->index_count;
    qsort(indices, results->index_count, sizeof *indices, compare_indices);
    const int64_t start = arguments->first_index;
    const int64_t end =
        arguments->expected_count ? start + arguments->expected_count : indices[count - 1] + 1;
    if (indices[0] < start || indices[count - 1] >= end)
        return print_error("index %" PRId64 " is outside the range of --start and --count",
                           indices[indices[0] < start ? 0 : count - 1]);
    for (int64_t i = 1; i < count; i++)
        if (indices[i] == indices[i - 1])
            return print_error("index %" PRId64 " is repeated", indices[i]);
    int64_t prefix_length = 0;
    while (prefix_length < count && indices[prefix_length] == start + prefix_length)
        prefix_length++;
    return count == end - start ||
           print_error("%" PRId64 " of %" PRId64
                       " results are missing; the first is index %" PRId64,
                       end - start - count, end - start, start + prefix_length);
}

static bool check_results(result_set *results, const options *arguments)
{
    const int64_t count = count_boards(&results->summary);
    if (results->index_count == 0)
        return !arguments->expected_count || count == arguments->expected_count ||
               print_error("there are %" PRId64 " results, but --count is %" PRId64, count,
                           arguments->expected_count);
    if ((int64_t)results->index_count != count)
        return print_error("only %zu of %" PRId64 " results have an index", results->index_count,
                           count);
    return check_indices(results, arguments);
}

bool run_summarize_command(const options *arguments)
{
    result_set results = {};
    bool is_valid = true;
    for (int i = 0; is_valid && i < count_inputs(arguments); i++)
        is_valid = read_input(&results, arguments, i);
    is_valid = is_valid && check_results(&results, arguments);
    if (is_valid)
        print_summary(&results.summary, stdout);
    free(results.indices);
    return is_valid;
}
