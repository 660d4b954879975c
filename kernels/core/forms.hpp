// A form is one platform's implementation of a kernel. Each adds itself here, so none needs to know of the others.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "platforms/platform.hpp"

namespace spinbench {

/// `Form` is a kernel's interface to its forms, and `Form::Spec` is what they are built from.
template <class Form>
struct FormMaker {
  using Spec = typename Form::Spec;

  std::function<std::unique_ptr<Form>(const Spec&)> make;
  std::function<double(const Spec&)> bytes;
  std::vector<std::string> tunings = {"default"};
  /// Why it cannot take a workload.
  std::function<Obstacle(const Spec&)> obstacle = [](const Spec& /*spec*/) { return Obstacle{}; };
};

template <class Form>
std::map<std::string, FormMaker<Form>>& forms() {
  static std::map<std::string, FormMaker<Form>> by_platform;
  return by_platform;
}

/// `Concrete` has `Concrete(spec, extra...)`, `bytes(spec, extra...)` and `tunings()`, and may have
/// `obstacle(spec, extra...)`.
template <class Concrete, class... Extra>
auto form_maker(Extra... extra) {
  using Form = typename Concrete::Interface;
  using Spec = typename Form::Spec;
  FormMaker<Form> maker{[=](const Spec& spec) { return std::make_unique<Concrete>(spec, extra...); },
                        [=](const Spec& spec) { return Concrete::bytes(spec, extra...); }, Concrete::tunings()};
  if constexpr (requires { &Concrete::obstacle; })
    maker.obstacle = [=](const Spec& spec) { return Concrete::obstacle(spec, extra...); };
  return maker;
}

template <class Concrete, class... Extra>
bool add_form(const std::string& platform, Extra... extra) {
  forms<typename Concrete::Interface>()[platform] = form_maker<Concrete>(extra...);
  return true;
}

/// Adds a class that takes over from a platform's form wherever takes(spec).
template <class Concrete, class Takes, class... Extra>
bool add_special_form(const std::string& platform, Takes takes, Extra... extra) {
  auto& maker = forms<typename Concrete::Interface>().at(platform);
  const auto more = form_maker<Concrete>(extra...);
  const auto extend = [&](auto& first, const auto& second) {
    first = [first, second, takes](const auto& spec) { return takes(spec) ? second(spec) : first(spec); };
  };
  extend(maker.make, more.make);
  extend(maker.bytes, more.bytes);
  extend(maker.obstacle, more.obstacle);
  return true;
}

/// Adds a class that serves further tunings of a platform that has a form already.
template <class Concrete, class... Extra>
bool add_tunings(const std::string& platform, Extra... extra) {
  const std::vector<std::string> more = Concrete::tunings();
  std::ranges::copy(more, std::back_inserter(forms<typename Concrete::Interface>().at(platform).tunings));
  return add_special_form<Concrete>(
      platform, [more](const auto& spec) { return std::ranges::count(more, spec.tuning) > 0; }, extra...);
}

template <class Form>
std::vector<std::string> tunings_of(const std::string& platform) {
  const auto found = forms<Form>().find(platform);
  return found == forms<Form>().end() ? std::vector<std::string>{} : found->second.tunings;
}

}  // namespace spinbench
