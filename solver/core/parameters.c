/* Looking up and setting the parameters that a puzzle declares. */
#include "solver/core/error.h"
#include "solver/core/puzzle.h"

#include <string.h>

const fewest_parameter *fewest_parameter_at(const fewest_puzzle *puzzle, size_t index)
{
    return puzzle && index < puzzle->parameter_count ? &puzzle->parameters[index] : nullptr;
}

bool fewest_set_parameter(const fewest_puzzle *puzzle, fewest_parameters *parameters,
                          const char *name, int value, fewest_error *error)
{
    if (!puzzle || !parameters || !name)
        return set_error(error, "puzzle, parameters and name must not be NULL");
    for (size_t i = 0; i < puzzle->parameter_count; i++) {
        const fewest_parameter *parameter = &puzzle->parameters[i];
        if (strcmp(parameter->name, name) != 0)
            continue;
        if (value < parameter->minimum || value > parameter->maximum)
            return set_error(error, "%s must be from %d to %d, not %d", name, parameter->minimum,
                             parameter->maximum, value);
        parameters->values[i] = (uint8_t)value;
        return true;
    }
    char quoted[QUOTE_SIZE];
    return set_error(error, "the %s puzzle has no parameter %s", puzzle->facts.name,
                     quote_word(name, strlen(name), quoted));
}
