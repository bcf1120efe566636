// Laws that only a score can lead to their failure.
#pragma once

#include <lawful/lawful.h>

#include <vector>

namespace puzzles {

std::vector<lawful::Law> climbs(bool have_targets);

}  // namespace puzzles
