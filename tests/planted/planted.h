// The containers of this benchmark are sound, but for whichever one bug is switched on.
#pragma once

#include <string_view>

namespace planted {

inline std::string_view active;

inline bool bug(std::string_view name) { return active == name; }

}  // namespace planted
