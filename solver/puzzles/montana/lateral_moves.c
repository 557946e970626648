/* Breadth-first search over lateral moves, forwards or backwards. */
#include "solver/puzzles/montana/lateral_moves.h"
#include "solver/puzzles/deck/card.h"

#include <string.h>

constexpr size_t MIN_SLOT_COUNT = 8 * FEWEST_MAX_OPTIONS;

typedef struct board_slot {
    uint8_t cells[FEWEST_MAX_CELLS];
    bool is_used;
    int distance;
    struct board_slot *next; /* in the queue */
} board_slot;

typedef enum { FORWARDS, BACKWARDS } search_direction;

static bool is_in_goal_column(uint8_t card, int column)
{
    return card != GAP && get_rank(card) == TWO + column;
}

static board_slot *find_slot(const lateral_set *set, const uint8_t *cells, size_t cell_count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < cell_count; i++)
        hash = (hash + cells[i]) * 0x9e3779b97f4a7c15;
    size_t index = (hash >> 32) % set->slot_count;
    while (set->slots[index].is_used && memcmp(set->slots[index].cells, cells, cell_count) != 0)
        index = (index + 1) % set->slot_count;
    return &set->slots[index];
}

/* Appends `cells` to the queue that ends at `*last`, unless they are in `set`. */
static void add_board(lateral_set *set, const uint8_t *cells, size_t cell_count, int distance,
                      board_slot **last)
{
    board_slot *slot = find_slot(set, cells, cell_count);
    if (slot->is_used)
        return;
    *slot = (board_slot){.is_used = true, .distance = distance};
    memcpy(slot->cells, cells, cell_count);
    if (*last)
        (*last)->next = slot;
    *last = slot;
    set->board_count++;
}

static void add_neighbours(lateral_set *set, const board_slot *slot, size_t width,
                           search_direction direction, board_slot **last)
{
    const size_t cell_count = SUIT_COUNT * width;
    for (size_t gap = 0; gap < cell_count; gap++) {
        const size_t column = gap % width;
        for (size_t cell = column; cell < cell_count && slot->cells[gap] == GAP; cell += width) {
            const uint8_t card = slot->cells[cell];
            const size_t destination = direction == FORWARDS ? gap : cell;
            if (!is_in_goal_column(card, (int)column) ||
                (column > 0 && slot->cells[destination - 1] != card - 1))
                continue;
            board_slot next = *slot;
            next.cells[gap] = card;
            next.cells[cell] = GAP;
            add_board(set, next.cells, cell_count, slot->distance + 1, last);
        }
    }
}

/* Starts again with a larger table whenever that is half full. */
static bool explore_boards(search_context *search, const fewest_board *start,
                           search_direction direction, lateral_set *set)
{
    scratch_block *block = &search->solver->scratch[SCRATCH_BLOCK_COUNT - 1 - direction];
    for (size_t slot_count = MIN_SLOT_COUNT;
         !search->stop_reason &&
         reserve_zeroed_scratch(search, block, slot_count * sizeof(board_slot));
         slot_count *= 4) {
        *set = (lateral_set){block->memory, slot_count};
        board_slot *last = nullptr;
        add_board(set, start->cells, start->cell_count, 0, &last);
        const board_slot *slot = last;
        for (; slot && set->board_count < slot_count / 2 && count_states(search, 1);
             slot = slot->next)
            add_neighbours(set, slot, (size_t)get_column_count(start), direction, &last);
        if (!slot)
            return true;
    }
    return false;
}

bool find_lateral_sources(search_context *search, const fewest_board *target, lateral_set *sources)
{
    return explore_boards(search, target, BACKWARDS, sources);
}

/* The component is what `board` both reaches and is reached from. Its least board stands for it. */
bool find_representative(search_context *search, const fewest_board *board,
                         const lateral_set *sources, fewest_board *representative)
{
    lateral_set reached;
    *representative = *board;
    if (!explore_boards(search, board, FORWARDS, &reached))
        return false;
    for (const board_slot *slot = find_slot(&reached, board->cells, board->cell_count); slot;
         slot = slot->next)
        if (memcmp(slot->cells, representative->cells, board->cell_count) < 0 &&
            find_slot(sources, slot->cells, board->cell_count)->is_used)
            memcpy(representative->cells, slot->cells, board->cell_count);
    return true;
}

int get_lateral_distance(const lateral_set *sources, const fewest_board *board)
{
    const board_slot *slot = find_slot(sources, board->cells, board->cell_count);
    return slot->is_used ? slot->distance : -1;
}
