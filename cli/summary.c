/* Counts of outcomes, and their report. */
#include "cli/summary.h"
#include "api/result_json.h"
#include "server/print_error.h"

#include <inttypes.h>
#include <math.h>

void count_outcome(outcome_summary *summary, fewest_outcome outcome)
{
    summary->status_counts[outcome.status]++;
    if (outcome.status == FEWEST_SOLVED)
        summary->optimum_counts[outcome.steps]++;
    else if (outcome.status == FEWEST_SOLVABLE)
        summary->length_counts[outcome.steps]++;
    else if (outcome.status == FEWEST_UNDECIDED && outcome.reason == FEWEST_MEMORY)
        summary->memory_stop_count++;
}

void merge_summary(outcome_summary *total, const outcome_summary *part)
{
    for (int status = 0; status < FEWEST_STATUS_COUNT; status++)
        total->status_counts[status] += part->status_counts[status];
    total->memory_stop_count += part->memory_stop_count;
    for (int steps = 0; steps <= FEWEST_MAX_MOVES; steps++) {
        total->optimum_counts[steps] += part->optimum_counts[steps];
        total->length_counts[steps] += part->length_counts[steps];
    }
}

int64_t count_boards(const outcome_summary *summary)
{
    int64_t count = 0;
    for (int status = 0; status < FEWEST_STATUS_COUNT; status++)
        count += summary->status_counts[status];
    return count;
}

/* Returns the steps of the board at `rank`, from 0, in the ascending order of `counts`. */
static int find_order_statistic(const int64_t *counts, int64_t rank)
{
    int steps = 0;
    while ((rank -= counts[steps]) >= 0)
        steps++;
    return steps;
}

static void print_statistics(const char *label, const int64_t *counts, int64_t total, FILE *stream)
{
    if (total == 0)
        return;
    double sum = 0;
    for (int steps = 0; steps <= FEWEST_MAX_MOVES; steps++)
        sum += (double)counts[steps] * steps;
    const double median =
        (find_order_statistic(counts, (total - 1) / 2) + find_order_statistic(counts, total / 2)) /
        2.0;
    fprintf(stream, "%s: minimum %d, median %g, mean %.2f, maximum %d\n", label,
            find_order_statistic(counts, 0), median, sum / (double)total,
            find_order_statistic(counts, total - 1));
}

/* Returns the lower (`sign` -1) or upper (+1) end of the 95% Wilson score interval. */
static double compute_wilson_bound(int64_t success_count, int64_t trial_count, int sign)
{
    constexpr double Z = 1.959963984540054;
    const double k = (double)success_count;
    const double n = (double)trial_count;
    const double radius = Z * sqrt((k * (n - k) / n) + (Z * Z / 4));
    return fmax(0, (k + (Z * Z / 2) + (sign * radius)) / (n + (Z * Z)));
}

/* A board that is undecided or too difficult may or may not be solvable, so it counts as a loss
 * for the lower ends and as a win for the upper ends. */
static void print_solvable_share(const outcome_summary *summary, FILE *stream)
{
    const int64_t total = count_boards(summary);
    if (total == 0)
        return;
    const int64_t minimum =
        summary->status_counts[FEWEST_SOLVED] + summary->status_counts[FEWEST_SOLVABLE];
    const int64_t maximum = total - summary->status_counts[FEWEST_UNSOLVABLE];
    fprintf(stream, "solvable share: %.2f%%", 100 * (double)minimum / (double)total);
    if (maximum > minimum)
        fprintf(stream, " to %.2f%%", 100 * (double)maximum / (double)total);
    fprintf(stream, " (95%% interval %.2f%% to %.2f%%)\n",
            100 * compute_wilson_bound(minimum, total, -1),
            100 * compute_wilson_bound(maximum, total, +1));
}

void print_summary(const outcome_summary *summary, FILE *stream)
{
    static const fewest_status order[FEWEST_STATUS_COUNT] = {
        FEWEST_SOLVED, FEWEST_SOLVABLE, FEWEST_TOO_DIFFICULT, FEWEST_UNSOLVABLE, FEWEST_UNDECIDED};
    fprintf(stream, "boards: %" PRId64 "\n", count_boards(summary));
    for (int i = 0; i < FEWEST_STATUS_COUNT; i++)
        fprintf(stream, "%s: %" PRId64 "\n", get_status_name(order[i]),
                summary->status_counts[order[i]]);
    /* Short wins are proven more often, so the optima of some wins are a biased sample. */
    const int64_t proven_count = summary->status_counts[FEWEST_SOLVED];
    const int64_t win_count = proven_count + summary->status_counts[FEWEST_SOLVABLE];
    char label[96] = "optima";
    if (win_count > proven_count)
        snprintf(label, sizeof label, "optima (only %" PRId64 " of %" PRId64 " wins)", proven_count,
                 win_count);
    print_statistics(label, summary->optimum_counts, proven_count, stream);
    for (int steps = 0; steps <= FEWEST_MAX_MOVES; steps++)
        if (summary->optimum_counts[steps] > 0)
            fprintf(stream, "  %d steps: %" PRId64 "\n", steps, summary->optimum_counts[steps]);
    print_statistics("unproven lengths", summary->length_counts,
                     summary->status_counts[FEWEST_SOLVABLE], stream);
    print_solvable_share(summary, stream);
}

bool check_all_decided(const outcome_summary *summary)
{
    const int64_t count = summary->status_counts[FEWEST_UNDECIDED];
    const char *advice = "--timeout-ms and --memory-mib";
    if (summary->memory_stop_count == 0)
        advice = "--timeout-ms";
    else if (summary->memory_stop_count == count)
        advice = "--memory-mib";
    return count == 0 || print_error("undecided: %" PRId64 " of %" PRId64 " boards; increase %s",
                                     count, count_boards(summary), advice);
}
