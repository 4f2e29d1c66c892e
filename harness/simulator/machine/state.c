/* The one launch that is running. */
#include "simulator/machine/state.h"

launch_state running;

#define FOUR_FROM(k) 1u << (k), 2u << (k), 4u << (k), 8u << (k)
const uint32_t LANE_BITS[LANES] = {FOUR_FROM(0),  FOUR_FROM(4),  FOUR_FROM(8),  FOUR_FROM(12),
                                   FOUR_FROM(16), FOUR_FROM(20), FOUR_FROM(24), FOUR_FROM(28)};
