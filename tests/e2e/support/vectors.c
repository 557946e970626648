/* Boards with known answers. */
#include "tests/e2e/support/vectors.h"
#include "tests/e2e/support/arena.h"
#include "tests/e2e/support/assertions.h"
#include "tests/e2e/support/http.h"

const judge_file judge_files[JUDGE_FILE_COUNT] = {
    [TRIANGLE_SAMPLE] = {"triangle", "triangle-sample", 6},
    [CARDS_SAMPLE] = {"cards", "cards-sample", 4},
    [CARDS_TRAPS] = {"cards", "cards-traps", 4},
    [TRIANGLES] = {"triangle", "triangle", 6},
    [DEALS] = {"cards", "cards", 4},
};

const char *read_judge_input(const judge_file *file)
{
    return read_file(format_string(VECTORS "%s.in", file->name));
}

const char *read_judge_output(const judge_file *file)
{
    return read_file(format_string(VECTORS "%s.out", file->name));
}

test_vectors load_judge_vectors(const judge_file *file)
{
    char **answers = split_string(read_judge_output(file), "\n");
    const size_t count = count_strings(answers);
    char **boards = allocate_test_memory(count * sizeof *boards);
    char **row = split_string(read_judge_input(file), "\n") + 1;
    for (size_t i = 0; i < count; i++) {
        boards[i] = *row++;
        for (size_t joined = 1; joined < file->rows; joined++)
            boards[i] = format_string("%s/%s", boards[i], *row++);
    }
    return (test_vectors){file->puzzle, count, boards, answers};
}

test_vectors load_line_vectors(const char *puzzle, const char *name, size_t maximum)
{
    char **lines = split_string(read_file(format_string(VECTORS "%s", name)), "\n");
    test_vectors vectors = {puzzle, 0, lines,
                            allocate_test_memory(maximum * sizeof *vectors.answers)};
    for (; vectors.count < maximum && lines[vectors.count]; vectors.count++)
        vectors.answers[vectors.count] = strsep(&lines[vectors.count], " ");
    require(vectors.count > 0, "%s is empty", name);
    return vectors;
}

const char *format_quoted_boards(test_vectors vectors)
{
    size_t size = 1;
    for (size_t i = 0; i < vectors.count; i++)
        size += strlen(vectors.boards[i]) + strlen(",\"\"");
    char *text = allocate_test_memory(size);
    char *end = text;
    for (size_t i = 0; i < vectors.count; i++)
        end = stpcpy(stpcpy(stpcpy(end, i > 0 ? ",\"" : "\""), vectors.boards[i]), "\"");
    return text;
}

const cJSON *solve_batch(test_vectors vectors, const char *options)
{
    const http_response response =
        call_endpoint(vectors.puzzle, "batch", "{'boards':[%s],'timeout_ms':60000,%s}",
                      format_quoted_boards(vectors), options);
    const cJSON *results = get_member(get_ok_json(response), "results");
    assert_int_equal(cJSON_GetArraySize(results), vectors.count);
    return results;
}

void assert_answers(const cJSON *results, test_vectors vectors)
{
    size_t i = 0;
    for (const cJSON *result = results->child; result; result = result->next, i++)
        require(strcmp(get_string(result, "answer"), vectors.answers[i]) == 0,
                "%s should be %s, not %.200s", vectors.boards[i], vectors.answers[i],
                print_json(result));
}

size_t count_undecided(const cJSON *results, test_vectors vectors, const char *reason)
{
    size_t undecided = 0;
    size_t i = 0;
    for (const cJSON *result = results->child; result; result = result->next, i++) {
        const char *answer = vectors.answers[i % vectors.count];
        if (strcmp(get_string(result, "status"), "undecided") != 0) {
            assert_string_equal(get_string(result, "answer"), answer);
            continue;
        }
        const long optimum = strtol(answer, nullptr, 10);
        if (reason)
            assert_string_equal(get_string(result, "reason"), reason);
        assert_in_range(get_integer(result, "lower_bound"), 0, optimum < 0 ? INT32_MAX : optimum);
        undecided++;
    }
    return undecided;
}

void assert_replays(const char *puzzle, const char *board_json, const cJSON *result)
{
    const cJSON *moves = get_member(result, "moves");
    assert_int_equal(cJSON_GetArraySize(moves), get_integer(result, "steps"));
    const cJSON *verdict = get_ok_json(
        call_endpoint(puzzle, "verify", "{'board':%s,'moves':%s}", board_json, print_json(moves)));
    assert_json(get_member(verdict, "legal"), "true");
    assert_json(get_member(verdict, "solved"), "true");
}

void assert_generates(const char *puzzle, int steps, const char *options)
{
    const http_response response = call_endpoint(
        puzzle, "generate", "{'count':3,'steps':%d,'timeout_ms':60000,%s}", steps, options);
    const cJSON *boards = get_member(get_ok_json(response), "boards");
    assert_int_equal(cJSON_GetArraySize(boards), 3);
    for (const cJSON *generated = boards->child; generated; generated = generated->next) {
        const char *board = print_json(get_member(generated, "board"));
        const cJSON *result = get_ok_json(call_endpoint(
            puzzle, "solve", "{'board':%s,'max_steps':null,'timeout_ms':60000}", board));
        assert_int_equal(get_integer(generated, "steps"), steps);
        assert_int_equal(get_integer(result, "steps"), steps);
        assert_replays(puzzle, board, result);
    }
}
