/* libfewest: the provably fewest moves for the ship triangle, Gap and Montana.
 *
 * Make one engine for the process and one solver for each thread. Every function may run on
 * any number of threads at once, as long as no two share a solver, a draft or a reader.
 * Nothing here prints or exits.
 *
 * Ownership: the caller owns every argument and every struct that is returned by value, and no
 * function keeps a pointer to them after it returns, unless its comment says so. Puzzles, facts,
 * parameter descriptions and their strings are static.
 *
 * Bad arguments: a NULL pointer, a number out of range or an invalid board never crashes. The
 * function then returns false, 0 or NULL, or what its comment says. */
#ifndef FEWEST_H
#define FEWEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    FEWEST_MAX_PUZZLES = 8,
    FEWEST_MAX_CELLS = 56,
    FEWEST_MAX_PARAMETERS = 6,  /* of one puzzle */
    FEWEST_MAX_OPTIONS = 16,    /* legal moves on one board */
    FEWEST_MAX_MOVES = 1000,    /* in a solution or a plan */
    FEWEST_NAME_SIZE = 4,       /* a piece's name with its NUL */
    FEWEST_TEXT_SIZE = 200,     /* a board as text with its NUL */
    FEWEST_ANSWER_SIZE = 16,    /* a judge's answer with its NUL */
    FEWEST_NO_LIMIT = INT32_MAX /* for max_steps */
};

/* Returns the library's version as a static string, such as "1.1.0". */
const char *fewest_version(void);

/* ---- Errors ---- */

/* Both count from 0. */
typedef struct {
    uint8_t row, column;
} fewest_cell;

/* Filled in by a function that fails. Every `error` argument may be NULL. */
typedef struct {
    char message[768]; /* a UTF-8 sentence that names the location and the cause */
    int cell_count;
    fewest_cell cells[FEWEST_MAX_CELLS]; /* the cells at fault, in the board as given */
} fewest_error;

/* ---- Puzzles ---- */

typedef struct fewest_puzzle fewest_puzzle;

typedef struct {
    const char *name;              /* "triangle" */
    const char *piece;             /* "ship" */
    const char *example;           /* a board, as text */
    const char *unsolvable_answer; /* what the judge prints when there is no solution */
    int default_max_steps;
    int min_ranks, default_ranks, max_ranks; /* all 0 if the puzzle has one size */
    bool has_names;                          /* pieces have names as well as numbers */
    bool has_layout;                         /* fewest_lay_out may rearrange a board */
    bool has_redeal;                         /* fewest_plan and fewest_redeal apply */
} fewest_facts;

/* Returns the puzzle whose `name` is "triangle", "cards" or "montana", or NULL for another name. */
const fewest_puzzle *fewest_puzzle_named(const char *name);

/* Returns the puzzle at `index`, from 0, or NULL past the last. */
const fewest_puzzle *fewest_puzzle_at(size_t index);

/* Returns the facts of `puzzle`, or NULL if it is NULL. */
const fewest_facts *fewest_puzzle_facts(const fewest_puzzle *puzzle);

/* ---- Parameters ---- */

typedef enum {
    FEWEST_INTEGER_PARAMETER,
    FEWEST_BOOLEAN_PARAMETER, /* 0 or 1 */
    FEWEST_CHOICE_PARAMETER   /* an index into `choices` */
} fewest_parameter_type;

/* What a parameter affects, and therefore which operations accept it. */
typedef enum {
    FEWEST_SIZE_SCOPE,  /* reading a file and generating; a single board shows its own size */
    FEWEST_RULES_SCOPE, /* every operation */
    FEWEST_SEARCH_SCOPE /* solving, hints and reviews */
} fewest_parameter_scope;

/* The description of one parameter of a puzzle, such as "ranks" or "lock_twos". */
typedef struct {
    const char *name;
    const char *description;
    fewest_parameter_type type;
    fewest_parameter_scope scope;
    int minimum, maximum, default_value;
    const char *const *choices; /* maximum + 1 names, for FEWEST_CHOICE_PARAMETER */
} fewest_parameter;

/* The values of a puzzle's parameters, by index. A value of 0 means "not set": the default. */
typedef struct {
    uint8_t values[FEWEST_MAX_PARAMETERS];
} fewest_parameters;

/* Returns the static description of parameter `index` of `puzzle`, or NULL past the last. */
const fewest_parameter *fewest_parameter_at(const fewest_puzzle *puzzle, size_t index);

/* Stores `value` for the parameter `name` in `parameters`. Returns false, with `error` set, if
 * `puzzle` has no such parameter or `value` is out of its range. */
bool fewest_set_parameter(const fewest_puzzle *puzzle, fewest_parameters *parameters,
                          const char *name, int value, fewest_error *error);

/* ---- Boards ---- */

/* A valid board. Get one from the functions below, copy it freely, and change it only by them. */
typedef struct {
    const fewest_puzzle *puzzle;
    uint8_t cells[FEWEST_MAX_CELLS]; /* row by row; 0 is the flagship or a gap */
    uint8_t cell_count;
    bool named;                   /* pieces are spelt as names, not numbers */
    fewest_parameters parameters; /* all defaults at first; the caller may assign it */
} fewest_board;

/* `piece`, as in fewest_board.cells, slides into the flagship's cell or a gap. */
typedef struct {
    uint8_t piece;
    fewest_cell from, to;
} fewest_move;

/* Returns the number of rows of `board`. */
int fewest_row_count(const fewest_board *board);

/* Returns the number of cells in `row` of `board`, or 0 if it has no such row. */
int fewest_row_length(const fewest_board *board, int row);

/* Turns `board`, if it is a deal of `cards`, into the layout that moves refer to: the aces go to a
 * new column 0, in the order that its parameter "ace_order" gives. Other boards stay as they are.
 */
void fewest_lay_out(fewest_board *board);

/* Writes the legal moves on the layout of `board` to `moves`, and returns their number. */
int fewest_legal_moves(const fewest_board *board, fewest_move moves[FEWEST_MAX_OPTIONS]);

/* Lays `board` out and plays `move`, whose `piece` may be 0 for whichever piece is at `from`.
 * Returns false, with `error` set and the move not played, if it is illegal. */
bool fewest_play(fewest_board *board, fewest_move move, fewest_error *error);

/* Returns whether the layout of `board` is solved. */
bool fewest_is_goal(const fewest_board *board);

typedef enum { FEWEST_GAPS_AFTER_SEQUENCE, FEWEST_GAPS_RANDOM } fewest_gap_placement;

/* Lays `board` out, keeps each row's sequence, and shuffles the other cards by `seed` around gaps
 * that are placed as `gaps` says. Returns false, with `error` set and `board` unchanged, if the
 * puzzle has no redeal. */
bool fewest_redeal(fewest_board *board, uint64_t seed, fewest_gap_placement gaps,
                   fewest_error *error);

/* ---- Text ---- */

/* Reads the string `text`, one board of `puzzle` in any form that docs/boards.md lists, into
 * `board`. Returns false, with `error` set and `board` unchanged, if it is invalid or ambiguous. */
bool fewest_parse(const fewest_puzzle *puzzle, const char *text, fewest_board *board,
                  fewest_error *error);

/* As fewest_parse, for `length` bytes that need no terminator and may hold NULs. */
bool fewest_parse_bytes(const fewest_puzzle *puzzle, const char *text, size_t length,
                        fewest_board *board, fewest_error *error);

/* Reads the string `word`, one piece or gap of `puzzle`, into `piece`. Returns false, with `error`
 * set, if it is neither. */
bool fewest_parse_piece(const fewest_puzzle *puzzle, const char *word, uint8_t *piece,
                        fewest_error *error);

/* Writes `board` to `text` as a string, with `row_separator` between its rows. Returns its length.
 */
size_t fewest_format(const fewest_board *board, char row_separator, char text[FEWEST_TEXT_SIZE]);

/* Writes `piece` to `name` as a string, spelt as `board` spells its pieces. Returns its length. */
size_t fewest_format_piece(const fewest_board *board, uint8_t piece, char name[FEWEST_NAME_SIZE]);

/* A board put together piece by piece. Start from {.board.puzzle = puzzle}; the rest is private. */
typedef struct {
    fewest_board board;
    uint64_t row_ends;      /* bit n: a row ended after n cells */
    uint64_t invalid_cells; /* bit n: the word of cell n is not a piece */
    uint8_t cell_count, invalid_word_length;
    char invalid_word[22];
} fewest_draft;

/* Adds to `draft` the cell whose piece is the `length` bytes of `word`; an empty word is a gap.
 * Returns false, with `error` set, if it is no piece or the draft is full. The caller may go on:
 * fewest_draft_finish then reports every invalid cell, with its location. */
bool fewest_draft_add(fewest_draft *draft, const char *word, size_t length, fewest_error *error);

/* Ends the current row of `draft`, unless it is empty. Call it after every row, or never. */
void fewest_draft_end_row(fewest_draft *draft);

/* Copies the board of `draft` to `board`. Returns false, with `error` set, if it is invalid. */
bool fewest_draft_finish(fewest_draft *draft, fewest_board *board, fewest_error *error);

/* Reads a file of boards, with or without a count, from pieces of text cut anywhere. It holds no
 * resources, and needs no freeing. */
typedef struct {
    int64_t expected; /* the count; -1 until it is read, and if the file has none */
    int64_t boards;   /* returned so far */
    int64_t line;     /* where the latest board began, from 1 */
    union {
        int64_t alignment;
        unsigned char bytes[8168];
    } state; /* private */
} fewest_reader;

typedef enum {
    FEWEST_READ_BOARD, /* `board` is the next one */
    FEWEST_READ_MORE,  /* the text is used up */
    FEWEST_READ_END,   /* the file has no more boards */
    FEWEST_READ_ERROR  /* `error` says why; the reader can only be started again */
} fewest_read_status;

/* The bytes from `next` up to `end`. */
typedef struct {
    const char *next, *end;
    bool last; /* no text follows `end` */
} fewest_text;

/* Initializes `reader` for a file of `puzzle`. If `ranks` is 0, each board's rows give its size,
 * and a board without marked rows has the default. Otherwise every board must have that many ranks.
 * If `puzzle` is NULL or `ranks` is outside its facts' range, fewest_read reports it. */
void fewest_reader_start(fewest_reader *reader, const fewest_puzzle *puzzle, int ranks);

/* Before the first fewest_read: gives `parameters` to every board read. A "ranks" that is set
 * there replaces the one given to fewest_reader_start. */
void fewest_reader_set_parameters(fewest_reader *reader, fewest_parameters parameters);

/* Reads on from `text`, advances `text->next`, and returns what it found. Call it again with the
 * same `text` after FEWEST_READ_BOARD, and with the following bytes after FEWEST_READ_MORE. The
 * reader copies what it still needs, so the caller may then reuse the bytes' buffer. */
fewest_read_status fewest_read(fewest_reader *reader, fewest_text *text, fewest_board *board,
                               fewest_error *error);

/* ---- Engines and solvers ---- */

/* The tables that all threads share, and one memory budget for them and for every search. */
typedef struct fewest_engine fewest_engine;

/* One thread's working memory, reused from search to search. */
typedef struct fewest_solver fewest_solver;

/* Returns an engine with a budget of `memory_limit` bytes, or 1 GiB if that is 0. Returns NULL if
 * memory is short. The caller frees it with fewest_engine_free. */
fewest_engine *fewest_engine_new(size_t memory_limit);

/* Returns a solver that uses `engine`, which must outlive it, or NULL if memory is short. The
 * caller frees it with fewest_solver_free. */
fewest_solver *fewest_solver_new(fewest_engine *engine);

/* Frees `solver`, which may be NULL. */
void fewest_solver_free(fewest_solver *solver);

/* Frees `engine`, which may be NULL, and its tables. Free its solvers and blocks first. */
void fewest_engine_free(fewest_engine *engine);

/* Returns an uninitialized block of `size` bytes that counts against the budget of `engine`, or
 * NULL if the budget or the system has too little left. The caller frees it with fewest_free. */
void *fewest_alloc(fewest_engine *engine, size_t size);

/* Enlarges `block`, of `old_size` bytes from fewest_alloc or from here, or NULL with an `old_size`
 * of 0, to `new_size`. Returns its new address, or NULL with `block` unchanged. */
void *fewest_grow(fewest_engine *engine, void *block, size_t old_size, size_t new_size);

/* Frees `block`, which is NULL or came from those two with the same `engine` and `size`. */
void fewest_free(fewest_engine *engine, void *block, size_t size);

/* Counts `size` bytes that the caller holds elsewhere against the budget of `engine`. Returns
 * false, and counts nothing, if they do not fit. */
bool fewest_reserve(fewest_engine *engine, size_t size);

/* Returns `size` bytes, which fewest_reserve has counted, to the budget of `engine`. */
void fewest_release(fewest_engine *engine, size_t size);

/* Returns the bytes of the budget of `engine` that are in use. */
size_t fewest_memory_used(const fewest_engine *engine);

/* Returns the budget of `engine`, in bytes. */
size_t fewest_memory_limit(const fewest_engine *engine);

/* Returns the bytes that searches on `engine` could allocate now. */
size_t fewest_search_memory_available(const fewest_engine *engine);

/* Returns the number of states that `solver` has searched since it was made. */
uint64_t fewest_states_searched(const fewest_solver *solver);

/* Returns the bytes of working memory that `solver` holds. Call it on the solver's own thread. */
size_t fewest_solver_memory(const fewest_solver *solver);

/* Between searches: returns the working memory that `solver` keeps for reuse to the engine. */
void fewest_solver_trim(fewest_solver *solver);

/* ---- Searching ---- */

/* Returns the time on a monotonic clock, in nanoseconds. */
int64_t fewest_now(void);

typedef struct fewest_budget fewest_budget;

/* Work that several threads may run at once, each with its own `solver` and `budget`. */
typedef void (*fewest_shared_task)(fewest_solver *solver, const fewest_budget *budget,
                                   void *argument);

/* The resources of a search. A zero field, or a NULL budget, sets no limit. Each callback gets
 * `context`, runs on the search's thread and may block, which suspends the search. */
struct fewest_budget {
    int64_t deadline;                 /* by fewest_now */
    size_t memory;                    /* bytes, besides the shared tables */
    bool (*cancelled)(void *context); /* polled many times a millisecond */
    void *context;
    int64_t pause_after; /* a deadline that applies only where stopping loses no work */

    /* Called when the engine has fewer than `size` bytes free for the search. Returns true to
     * have the allocation retried, or false to stop the search with FEWEST_MEMORY. */
    bool (*wait_for_memory)(void *context, size_t size);

    /* Calls `task` with `solver` on this thread, and concurrently on any idle threads with their
     * own solvers. Returns when all of those calls have returned. */
    void (*share_task)(void *context, fewest_solver *solver, fewest_shared_task task,
                       void *argument);
};

typedef enum {
    FEWEST_SOLVED,        /* proven fewest */
    FEWEST_UNDECIDED,     /* the budget ran out */
    FEWEST_TOO_DIFFICULT, /* proven: none within max_steps */
    FEWEST_UNSOLVABLE,    /* proven: none at all */
    FEWEST_SOLVABLE       /* Montana only: a solution, not proven shortest */
} fewest_status;

enum { FEWEST_STATUS_COUNT = FEWEST_SOLVABLE + 1 };

typedef enum { FEWEST_NOT_STOPPED, FEWEST_TIMEOUT, FEWEST_MEMORY, FEWEST_CANCELLED } fewest_stop;

typedef struct {
    fewest_status status;
    int steps;          /* if solved or solvable */
    int lower_bound;    /* if undecided or solvable: no solution is shorter */
    fewest_stop reason; /* if undecided, or solvable where a larger budget might improve it */
} fewest_outcome;

/* Searches `board` for a shortest solution of at most `max_steps` moves, within `budget`, and
 * returns the outcome. If that is solved or solvable, it writes the solution to `moves`, which has
 * room for FEWEST_MAX_MOVES or is NULL. A board always gets the same moves, unless `reason` is set
 * or, among Montana's shortest solutions, memory is short.
 * A NULL `solver` or an invalid `board` gives FEWEST_UNDECIDED with FEWEST_CANCELLED. */
fewest_outcome fewest_solve(fewest_solver *solver, const fewest_board *board, int max_steps,
                            const fewest_budget *budget, fewest_move *moves);

typedef struct {
    fewest_move move;
    fewest_outcome outcome; /* of the board after the move */
} fewest_option;

typedef struct {
    fewest_outcome outcome;
    int option_count;
    fewest_option options[FEWEST_MAX_OPTIONS]; /* solutions by steps, undecided, the rest */
} fewest_hints;

/* Returns the outcome of `board` and that of the board after each legal move, best first. The
 * arguments are as for fewest_solve, and all the searches share `budget`. */
fewest_hints fewest_hint(fewest_solver *solver, const fewest_board *board, int max_steps,
                         const fewest_budget *budget);

typedef struct {
    int move_count;
    int placed;         /* cards in sequence from column 0 after the moves, aces not counted */
    bool proven;        /* no line places more */
    bool redeal_now;    /* an estimate: the next deal is likelier to be won without the moves */
    fewest_stop reason; /* why the search stopped early, if it did */
} fewest_plan_result;

/* Finds the line to play on `board` before a redeal, and writes it to `moves`, which has room for
 * FEWEST_MAX_MOVES. If the budget ends first, it is the best line so far. A puzzle without
 * `has_redeal`, or a bad argument, gives no moves and `proven` false. */
fewest_plan_result fewest_plan(fewest_solver *solver, const fewest_board *board,
                               const fewest_budget *budget, fewest_move *moves);

typedef struct {
    fewest_move move;       /* as played, with its piece */
    fewest_outcome outcome; /* of the board after it */
    fewest_move best;       /* a best move in its place; its piece is 0 if none is known */
} fewest_reviewed_move;

typedef struct {
    fewest_outcome outcome; /* of the starting board, with no limit on moves */
    int illegal_move;       /* the index of the first illegal move, or -1 */
    int first_losing_move;  /* the index of the move proven to lose a winnable game, or -1 */
    int wasted_steps;       /* played + still needed - optimum, or -1 unless both are proven */
    fewest_stop reason;     /* why some outcome is not final, if one is not */
} fewest_review_result;

/* Evaluates the game of `move_count` `moves`, at most FEWEST_MAX_MOVES, from `board`, and fills in
 * as many `reviewed`, within `budget`. Returns the summary. If a move is illegal, only
 * `illegal_move` and `error` are set; a bad argument is reported as an illegal move 0. */
fewest_review_result fewest_review(fewest_solver *solver, const fewest_board *board,
                                   const fewest_move *moves, int move_count,
                                   const fewest_budget *budget, fewest_reviewed_move *reviewed,
                                   fewest_error *error);

/* Builds now, in about a second, the tables that searches would otherwise build once they had
 * spent enough to repay them. Searches on other threads use each table as soon as it is done.
 * Returns why it stopped early, if it did: FEWEST_MEMORY means that not all fit, which makes deep
 * searches slower but no less exact. A NULL `solver` gives FEWEST_CANCELLED. */
fewest_stop fewest_prepare(fewest_solver *solver, const fewest_budget *budget);

/* Writes to `answer` the string that the judge of `puzzle` prints for `outcome`: a number, "<=92"
 * if solvable, "too difficult" or "-1"; "" if undecided. Returns its length. */
size_t fewest_answer(const fewest_puzzle *puzzle, fewest_outcome outcome,
                     char answer[FEWEST_ANSWER_SIZE]);

/* ---- Making boards ---- */

enum { FEWEST_ANY_STEPS = -1 };

typedef enum {
    FEWEST_GENERATE_SOLVABLE,
    FEWEST_GENERATE_UNSOLVABLE,
    FEWEST_GENERATE_ANY
} fewest_status_filter;

/* Board `index` of a seed's series is the same in every release, whatever the budget. */
typedef struct {
    const fewest_puzzle *puzzle;
    int ranks; /* 0 for the puzzle's default, or within its facts' range */
    int steps; /* the required optimum, up to fewest_most_steps, or FEWEST_ANY_STEPS */
    uint64_t seed, index;
    /* 0 at first: how far fewest_generate has got. */
    uint64_t tried, solvable;

    fewest_parameters parameters; /* its "ranks" applies if `ranks` is 0 */
    fewest_status_filter status;
    bool has_range; /* the optimum is from min_steps to max_steps, and `steps` is ignored */
    int min_steps, max_steps; /* max_steps may be FEWEST_NO_LIMIT */
} fewest_recipe;

/* Returns whether fewest_generate accepts `recipe`. If not, `error` says why, and `*field`, unless
 * `field` is NULL, is the static name of the member at fault, such as "min_steps". */
bool fewest_check_recipe(const fewest_recipe *recipe, const char **field, fewest_error *error);

/* Returns the seed, at most 2^53 - 1, for the `length` bytes of `text`, such as "2027-01-06". The
 * decimal digits of a number in that range give that number. */
uint64_t fewest_derive_seed(const char *text, size_t length);

/* Returns the largest optimum that a recipe for `puzzle` and `ranks` may require, or -1 if either
 * is invalid. */
int fewest_most_steps(const fewest_puzzle *puzzle, int ranks);

/* Writes the board of `recipe` to `board`, and returns its outcome. If `budget` ends first, that is
 * FEWEST_UNDECIDED and there is no board; `recipe` then records the progress, and another call with
 * it resumes. A rare optimum can take very long, so give a budget. A NULL `solver`, or a recipe
 * that fewest_check_recipe refuses, gives FEWEST_UNDECIDED with FEWEST_CANCELLED. */
fewest_outcome fewest_generate(fewest_solver *solver, fewest_recipe *recipe,
                               const fewest_budget *budget, fewest_board *board);

/* Writes to `board` the shuffle, solvable or not, of the puzzle, size, seed and index of `recipe`.
 * If one of those is invalid, `board` is zeroed, and every function then refuses it. */
void fewest_shuffle(const fewest_recipe *recipe, fewest_board *board);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
