// A dispatcher hands a broken precondition back to its caller, who puts it right and tries again.
// This program links only lawful::contracts.
#include <lawful/contracts.h>

#include <functional>
#include <iostream>
#include <map>
#include <string>

namespace {

class Document {
 public:
  std::string validate() {
    validated_ = true;
    return "valid";
  }

  std::string save() {
    LAWFUL_PRE("call validate first", validated_);
    return "saved as revision " + std::to_string(++revision_);
  }

 private:
  bool validated_ = false;
  int revision_ = 0;
};

bool dispatch(Document& document, const std::string& tool) {
  const std::map<std::string, std::function<std::string(Document&)>> tools{
      {"validate", &Document::validate}, {"save", &Document::save}};
  auto result = lawful::attempt(tools.at(tool), document);
  std::cout << tool << ": " << (result ? result.value() : result.message()) << '\n';
  return static_cast<bool>(result);
}

}  // namespace

int main() {
  Document document;
  if (dispatch(document, "save")) return 0;
  return dispatch(document, "validate") && dispatch(document, "save") ? 0 : 1;
}
