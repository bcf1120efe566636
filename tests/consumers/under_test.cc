#include <string>

bool is_locked(const std::string& password) { return password != "open sesame"; }
