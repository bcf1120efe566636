// One call of a container: it chooses the operands, works out what should come of them, makes the
// call, and checks.
#pragma once

#include "lawful/tree.h"
#include "specimen.h"

namespace lawful::detail::catalogue {

// A form with its name, as a report shows it.
struct Named {
  const Form* form;
  std::string name;
};

struct Chosen {
  const Named& operator*() const { return *named; }
  friend void PrintTo(Chosen chosen, std::ostream* out) { write_text(out, chosen.named->name); }
  const Named* named;
};

// What the laws of one suite share.
struct Study {
  ContainerType type;
  Gen<Element> elements;
  Gen<std::vector<Element>> listed_elements;
  Gen<std::vector<Element>> many_elements;
  std::vector<Named> forms{};
  std::optional<Gen<Chosen>> changes{};  // The forms that change one container in place.
  std::optional<Gen<Chosen>> erasures{};
  const Named* clearing = nullptr;
};

// Thrown out of a step whose chosen copy has thrown.
struct Interrupted {};

class Step {
 public:
  // `copy_that_throws` counts from 1, among the copies of a Tracked that the call makes.
  Step(const Study& study, Specimen& specimen, const Named& form, std::size_t position,
       Element& element, unsigned copy_that_throws = 0);

  Step(const Step&) = delete;
  ~Step();

  // False if the container is too full or too empty for the form.
  bool take();

  // For a container that may share its elements with a copy, and so move them on any change.
  bool may_share = false;

 private:
  using Verb = Effect::Verb;

  bool take_common();
  bool take_on_two();
  bool take_on_sequence();
  bool take_on_keyed();
  bool take_lookup();
  bool take_comparison();
  bool take_erase();
  bool take_add();
  // A hash table must take as many elements as it was told to reserve room for, with no rehash.
  void fill_what_is_reserved();

  // Chooses what the form puts in, no more than `room` elements. False if it cannot.
  bool choose_added(std::size_t room);
  Specimen draw_other();
  void use_afterwards(Specimen& changed, Specimen* bystander, const char* role);
  void reuse(Specimen& moved_from);
  // Marks the entries whose references must outlive the call.
  void pin(std::size_t first_moved, bool is_at_an_end);

  void call();
  // Whether the call throws std::out_of_range.
  bool is_refused();
  void expect_position(std::optional<std::size_t> actual, std::size_t wanted) const;
  void expect_number(std::size_t wanted) const;
  void expect_flag(bool wanted) const;
  // The call may return a reference to `wanted`, which is of the element, or of a map's value.
  void may_return(const std::shared_ptr<void>& wanted);

  std::size_t size() const { return specimen_.size(); }
  std::size_t room() const { return specimen_.limit() - size(); }
  Entries::iterator place(std::size_t at) {
    return expected_.begin() + static_cast<std::ptrdiff_t>(at);
  }

  const Study& study_;
  const ContainerType& type_;
  Specimen& specimen_;
  const Named& form_;
  Effect effect_;
  std::size_t position_;
  Element& element_;
  unsigned copy_that_throws_;
  Operands operands_;
  std::vector<Element> range_;
  Entries added_;
  Entries expected_;
  Reply reply_;
};

// Empties a container whose elements are unspecified. False if it has no way to.
bool empty_out(const Study& study, Specimen& specimen);

}  // namespace lawful::detail::catalogue
