// Makes the laws of a container from its forms.
#include <algorithm>

#include "lawful/detail/definition.h"
#include "lawful/machine.h"
#include "lawful/tracked.h"
#include "step.h"

namespace lawful::detail::catalogue {
namespace {

using Shared = std::shared_ptr<const Study>;
using FormGen = Gen<Chosen>;

// "s.c().insert(s.position(), s.element())" -> "c.insert(position, element)"
std::string name_of(std::string source) {
  for (std::size_t at = 0; (at = source.find("s.", at)) != std::string::npos;) {
    const std::size_t open = source.find('(', at);
    if (source[open + 1] == ')') source.erase(open, 2);
    source.erase(at, 2);
  }
  if (source.starts_with("void(")) source = source.substr(5, source.size() - 6);
  if (source.starts_with("bool(")) source = source.substr(5, source.size() - 6);
  if (const std::size_t at = source.find("LAWFUL_LIST"); at != std::string::npos)
    source.replace(at, 11, "{...}");
  // These only say what the element type must allow.
  for (const std::string_view needs :
       {"copyable_", "comparable_", "orderable_", "sortable_", "searchable_", "defaulting_"}) {
    if (const std::size_t at = source.find(needs); at != std::string::npos)
      source.erase(at, needs.size());
  }
  return source;
}

bool changes_in_place(Effect effect) {
  using enum Effect::Verb;
  return effect.verb == erase || effect.verb == clear || effect.verb == insert ||
         effect.verb == write || effect.verb == resize || effect.verb == fill ||
         (effect.verb >= add && effect.verb <= index) || effect.verb == erase_key;
}

// Whether the standard says that an exception leaves the container as it was.
bool is_all_or_nothing(const ContainerType& type, Effect effect) {
  const bool is_single = effect.what == Effect::one || effect.what == Effect::own;
  // One that takes a position is then given an end, unless the container is a list.
  if (effect.verb == Effect::insert)
    return is_single && (effect.where <= Effect::back || !type.fills_up);
  if (effect.verb == Effect::resize) return type.capacity != nullptr && !type.fills_up;
  // A flat map shifts its elements, as a vector does.
  const bool is_flat = type.is_sorted && type.capacity != nullptr;
  return effect.verb == Effect::copy || effect.verb == Effect::reserve ||
         (is_single && !is_flat && effect.verb >= Effect::add && effect.verb <= Effect::index);
}

std::optional<FormGen> forms_where(const Study& study, FunctionRef<bool(const Named&)> wanted) {
  std::vector<Chosen> forms;
  for (const Named& form : study.forms) {
    if (wanted(form)) forms.push_back({&form});
  }
  if (forms.empty()) return std::nullopt;
  return gen::element(forms);
}

void leave_out(const std::string& part, std::vector<Family>& families) {
  std::size_t matches = 0;
  for (Family& family : families) {
    const std::size_t gone = std::erase_if(family.forms, [&](const Form& form) {
      return name_of(form.source).find(part) != std::string::npos;
    });
    family.is_left_out = family.is_left_out || gone > 0;
    matches += gone;
  }
  if (matches == 0 || part.empty())
    throw Misuse("`without` has " + show(part) +
                 ", which picks out no call of this container. A pass lists the calls.");
}

Shared study_of(ContainerType type, const Gen<Element>& elements) {
  std::vector<Gen<std::vector<Element>>> lists;
  for (const std::size_t length : list_lengths)
    lists.push_back(gen::vector(elements, length, length));
  const auto study = std::make_shared<Study>(
      Study{std::move(type), elements, gen::choice(lists),
            gen::choice(gen::vector(elements, 0, 5), gen::vector(elements, 0, 60))});
  for (const std::string& part : study->type.without) leave_out(part, study->type.families);
  for (Family& family : study->type.families) {
    // The user's factory stands for every constructor.
    std::erase_if(family.forms, [&](const Form& form) {
      return study->type.is_made_by_user && form.effect.verb == Effect::build;
    });
    // Only a map whose elements stay put can be given a value of its own under a new key.
    std::erase_if(family.forms, [&](const Form& form) {
      return form.effect.what == Effect::own_value && study->type.stability != Stability::always;
    });
    for (const Form& form : family.forms) study->forms.push_back({&form, name_of(form.source)});
  }
  study->changes =
      forms_where(*study, [](const Named& each) { return changes_in_place(each.form->effect); });
  study->erasures = forms_where(
      *study, [](const Named& each) { return each.form->effect.verb == Effect::erase; });
  for (const Named& each : study->forms) {
    if (each.form->effect.verb == Effect::clear) study->clearing = &each;
  }
  return study;
}

// How a container came by its elements decides its spare room, and where in its storage they lie.
Specimen specimen_of(const Study& study, std::vector<Element>& contents) {
  const int history = draw("history", gen::integer<int>(0, 2));
  Specimen specimen = Specimen::holding(study.type, contents, history == 1,
                                        [&] { return draw("spare", study.elements); });
  if (history == 2 && study.erasures) {
    for (int left = draw("erasures", gen::integer<int>(1, 3)); left > 0; --left) {
      Element unused{nullptr, {}, left};
      const Named& form = *draw("by", *study.erasures);
      Step(study, specimen, form, draw("at", gen::integer<std::size_t>(0, 100)), unused).take();
    }
  }
  return specimen;
}

Law law_of_missing(const ContainerType& type, const Family& family) {
  const std::string name = family.name;
  if (family.is_left_out) return not_applicable(name, "`without` leaves out all its calls.");
  if (family.member == Family::public_function && type.is_regular) {
    return law(name, Options{.cases = 1}, [name] {
      fail("signature", "The container has `" + name +
                            "`, but in no form that the laws know, so it is untested. If that is "
                            "meant, mark this law as a known_failure.");
    });
  }
  return not_applicable(name, family.member == Family::none
                                  ? "the container has no such operation."
                                  : "the container has a member of this name, but it is private, "
                                    "or has no form that the laws know for this element.");
}

// Makes one call, in which a chosen copy throws.
void interrupt(const Study& study, const FormGen& forms, bool is_strong,
               std::vector<Element>& contents, std::size_t position, Element& element) {
  Specimen specimen = specimen_of(study, contents);
  const Named& form = *draw("call", forms);
  const unsigned copy = draw("the copy that throws", gen::choice(gen::integer<unsigned>(1, 3),
                                                                 gen::integer<unsigned>(1, 100)));
  if (is_strong && form.form->effect.verb == Effect::insert &&
      study.type.stability != Stability::always) {
    const auto pushes_front = [](const Named& each) {
      return each.form->effect.verb == Effect::insert && each.form->effect.where == Effect::front;
    };
    position =
        position % 2 == 1 && std::ranges::any_of(study.forms, pushes_front) ? 0 : specimen.size();
  }
  try {
    Step(study, specimen, form, position, element, copy).take();
  } catch (const Interrupted&) {
    label("a copy throws");
    is_strong ? specimen.expect(specimen.entries(), "After the exception, the container")
              : specimen.expect_valid("After the exception, the container");
    if (!is_strong && !empty_out(study, specimen)) return;
    if (!study.changes) return;
    Element another = draw("with", study.elements);
    Step(study, specimen, *draw("then", *study.changes), position, another).take();
  }
}

}  // namespace

Suite container_suite(
    ContainerType described, const Gen<Element>& elements,
    FunctionRef<Law(std::string_view name, bool has_element, Claim claim)> make_law) {
  const Shared study = study_of(std::move(described), elements);
  const ContainerType& type = study->type;
  Suite suite(type.kind);
  const auto add = [&](const Law& law) { suite.add(without_leaks(law)); };
  add(make_law("holds what it was built from", false,
               [study](std::vector<Element>& contents, std::size_t, Element*) {
                 specimen_of(*study, contents);
               }));

  Parts<Absent, Specimen, false> machine;
  for (const Family& family : type.families) {
    const auto is_its = [&](const Named& each) {
      return std::ranges::count(family.forms, each.form, [](const Form& form) { return &form; }) >
             0;
    };
    const std::optional<FormGen> forms = forms_where(*study, is_its);
    if (!forms) {
      add(law_of_missing(type, family));
      continue;
    }
    Definition definition =
        make_law(
            family.name, true,
            [study, forms](std::vector<Element>& contents, std::size_t position, Element* element) {
              Specimen specimen = specimen_of(*study, contents);
              const Named& form = *draw("call", *forms);
              label(form.name, Step(*study, specimen, form, position, *element).take());
            })
            .definition();
    // A pass then shows the share of each form, and fails if none could be called.
    for (const Named& each : study->forms) {
      if (is_its(each)) definition.commands.push_back(each.name);
    }
    add(Law(std::move(definition)));

    // Those that start afresh are rare, so that a program gets far.
    const Effect::Verb verb = family.forms[0].effect.verb;
    const bool grows = verb == Effect::insert || verb == Effect::add || verb == Effect::put;
    const bool restarts = verb == Effect::clear || verb == Effect::assign ||
                          verb == Effect::build || verb == Effect::swap_freely;
    machine.add(
        command(family.name)
            .weight(restarts ? 1
                    : grows  ? 8
                             : 4)
            .given(gen::integer<std::size_t>(0, 100), elements)
            .run([study, forms](Specimen& specimen, std::size_t position, Element& element) {
              const Named& form = *draw("call", *forms);
              Step(*study, specimen, form, position, element).take();
            }));
  }

  for (const bool is_strong : {false, true}) {
    const char* name =
        is_strong ? "an exception undoes a single insertion" : "an exception leaves it valid";
    const std::optional<FormGen> forms = forms_where(*study, [&](const Named& each) {
      const Effect effect = each.form->effect;
      const bool may_copy = effect.what != Effect::nothing || effect.verb == Effect::copy ||
                            effect.verb == Effect::copy_assign || effect.verb == Effect::reserve;
      return is_strong ? is_all_or_nothing(type, effect) : may_copy && effect.verb < Effect::at_key;
    });
    if (!type.is_exception_safe || !type.holds_tracked || type.clone == nullptr || !forms) {
      add(not_applicable(name, type.is_exception_safe ? "it takes lawful::Tracked as the element."
                                                      : "`is_exception_safe` is false."));
      continue;
    }
    add(make_law(name, true,
                 [=](std::vector<Element>& contents, std::size_t position, Element* element) {
                   interrupt(*study, *forms, is_strong, contents, position, *element);
                 })
            .with(cover("a copy throws")));
  }

  const auto program = [study, machine] {
    std::vector<Element> contents = draw("contents", study->many_elements);
    Specimen specimen = Specimen::holding(study->type, contents, false,
                                          [&] { return draw("spare", study->elements); });
    Absent model;
    run_steps(machine.program, &model, nullptr, &specimen);
  };
  add(with_commands(law("any sequence of operations", program), machine.program));
  return suite;
}

}  // namespace lawful::detail::catalogue
