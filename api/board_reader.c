/* Boards and moves from JSON. */
#include "api/board_reader.h"

typedef struct {
    fewest_draft draft;
    bool has_invalid_piece;
    size_t invalid_row, invalid_element; /* the array indices of the first invalid piece */
} array_board;

/* Returns `value` as a token of the board notation, and stores its length. A value of another
 * type, such as 1.5 or true, becomes its description, which the library rejects and quotes. */
static const char *format_token(const cJSON *value, char storage[JSON_DESCRIPTION_SIZE],
                                size_t *length)
{
    int64_t number = 0;
    if (!parse_json_integer(value, 0, 99, &number)) {
        const char *token =
            value->type == cJSON_String ? value->valuestring : describe_json_value(value, storage);
        *length = strlen(token);
        return token;
    }
    /* The common case, where snprintf would cost as much as the rest of the request. */
    memcpy(storage, (char[]){(char)('0' + (number / 10)), (char)('0' + (number % 10)), '\0'}, 3);
    *length = number < 10 ? 1 : 2;
    return storage + 2 - *length;
}

/* Continues after an invalid piece, so that the error can list every one. */
static void add_pieces(array_board *board, const cJSON *array, size_t row)
{
    size_t element = 0;
    for (const cJSON *piece = array->child; piece; piece = piece->next, element++) {
        char storage[JSON_DESCRIPTION_SIZE];
        size_t length = 0;
        const char *token = format_token(piece, storage, &length);
        if (!fewest_draft_add(&board->draft, token, length, nullptr) && !board->has_invalid_piece) {
            board->has_invalid_piece = true;
            board->invalid_row = row;
            board->invalid_element = element;
        }
    }
}

static bool add_rows(array_board *board, const cJSON *rows, problem *error)
{
    size_t index = 0;
    for (const cJSON *row = rows->child; row; row = row->next, index++) {
        char description[JSON_DESCRIPTION_SIZE];
        if (row->type != cJSON_Array) {
            set_problem(error, HTTP_UNPROCESSABLE, "row %zu must be an array, not %s", index,
                        describe_json_value(row, description));
            return prepend_pointer_index(error, index);
        }
        add_pieces(board, row, index);
        fewest_draft_end_row(&board->draft);
    }
    return true;
}

static bool read_array_board(const fewest_puzzle *puzzle, const cJSON *array, fewest_board *board,
                             problem *error)
{
    array_board builder = {.draft.board.puzzle = puzzle};
    const bool has_rows = cJSON_IsArray(array->child);
    if (!has_rows)
        add_pieces(&builder, array, 0);
    else if (!add_rows(&builder, array, error))
        return false;
    fewest_error cause;
    if (fewest_draft_finish(&builder.draft, board, &cause))
        return true;
    set_input_problem(error, &cause);
    if (builder.has_invalid_piece) {
        prepend_pointer_index(error, builder.invalid_element);
        if (has_rows)
            prepend_pointer_index(error, builder.invalid_row);
    }
    return false;
}

bool read_json_board(const fewest_puzzle *puzzle, const cJSON *value, fewest_board *board,
                     problem *error)
{
    if (value->type == cJSON_Array)
        return read_array_board(puzzle, value, board, error);
    char description[JSON_DESCRIPTION_SIZE];
    if (value->type != cJSON_String)
        return set_problem(error, HTTP_UNPROCESSABLE,
                           "a board must be an array or a string, not %s",
                           describe_json_value(value, description));
    fewest_error cause;
    return fewest_parse(puzzle, value->valuestring, board, &cause) ||
           set_input_problem(error, &cause);
}

static bool read_cell(const cJSON *value, fewest_cell *cell, problem *error)
{
    int64_t row = 0;
    int64_t column = 0;
    if (value->type != cJSON_Array || cJSON_GetArraySize(value) != 2 ||
        !parse_json_integer(value->child, 0, UINT8_MAX, &row) ||
        !parse_json_integer(value->child->next, 0, UINT8_MAX, &column))
        return set_problem(error, HTTP_UNPROCESSABLE,
                           "a cell must be [row, column], two integers from 0 to %d", UINT8_MAX);
    *cell = (fewest_cell){(uint8_t)row, (uint8_t)column};
    return true;
}

static bool read_moved_piece(const fewest_puzzle *puzzle, const cJSON *value, uint8_t *piece,
                             problem *error)
{
    char storage[JSON_DESCRIPTION_SIZE];
    fewest_error cause;
    if (!fewest_parse_piece(puzzle, format_token(value, storage, &(size_t){}), piece, &cause))
        return set_input_problem(error, &cause);
    return *piece != 0 || set_problem(error, HTTP_UNPROCESSABLE,
                                      "piece must name the %s that slides, not what it slides into",
                                      fewest_puzzle_facts(puzzle)->piece);
}

bool read_json_move(const fewest_puzzle *puzzle, const cJSON *value, fewest_move *move,
                    problem *error)
{
    enum { FROM, TO, PIECE, UNKNOWN };
    static const char *const names[] = {[FROM] = "from", [TO] = "to", [PIECE] = "piece"};
    bool is_given[UNKNOWN] = {};
    *move = (fewest_move){};
    for (const cJSON *member = cJSON_IsObject(value) ? value->child : nullptr; member;
         member = member->next) {
        int id = FROM;
        while (id < UNKNOWN && strcmp(member->string, names[id]) != 0)
            id++;
        char excerpt[EXCERPT_SIZE];
        bool is_valid = false;
        if (id == UNKNOWN || is_given[id])
            set_problem(error, HTTP_UNPROCESSABLE, "%s field \"%s\"; a move has from, to and piece",
                        id == UNKNOWN ? "unknown" : "repeated",
                        format_excerpt(member->string, excerpt));
        else if (id == PIECE)
            is_valid = read_moved_piece(puzzle, member, &move->piece, error);
        else
            is_valid = read_cell(member, id == FROM ? &move->from : &move->to, error);
        if (!is_valid)
            return prepend_pointer_name(error, member->string);
        is_given[id] = true;
    }
    return (is_given[FROM] && is_given[TO]) ||
           set_problem(error, HTTP_UNPROCESSABLE, "a move must be an object with from and to");
}
