#include <lawful/fuzz.h>

#include "packet_law.h"

LAWFUL_FUZZ(packet_law());
