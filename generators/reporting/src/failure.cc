#include "lawful/failure.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <atomic>
#include <cstdlib>
#include <memory>
#include <typeinfo>
#include <utility>

namespace lawful {

Failure::Failure(std::string label, const std::string& message, std::source_location place)
    : std::logic_error(message), label_(std::move(label)), place_(place) {}

namespace detail {
namespace {

std::atomic<FailureListener> failure_listener = nullptr;

}  // namespace

constinit bool under_test = false;

void listen_for_failures(FailureListener listener) {
  failure_listener = listener;
  std::atomic_ref{under_test} = true;
}

bool announce(const Failure& failure) {
  const FailureListener listener = failure_listener;
  return listener == nullptr || listener(failure);
}

#if __has_include(<cxxabi.h>)
std::string demangled(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : type.name();
}

const std::type_info* type_of_thrown() { return abi::__cxa_current_exception_type(); }
#else
std::string demangled(const std::type_info& type) { return type.name(); }

const std::type_info* type_of_thrown() { return nullptr; }
#endif

Thrown current_thrown() {
  const std::string type =
      type_of_thrown() != nullptr ? demangled(*type_of_thrown()) : "an unknown type";
  try {
    throw;
  } catch (const std::exception& error) {
    return {type_of_thrown() != nullptr ? type : demangled(typeid(error)), error.what()};
  } catch (const std::string& text) {
    return {"std::string", text};
  } catch (const char* text) {
    return {type, text};
  } catch (...) {
    return {type, ""};
  }
}

std::string place_text(const std::source_location& place) {
  return std::string(place.file_name()) + ":" + std::to_string(place.line());
}

}  // namespace detail
}  // namespace lawful
