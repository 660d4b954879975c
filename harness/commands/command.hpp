// How a command declares itself. Each has a file of its own, and adds itself when the program starts.
#pragma once

#include <optional>

#include "harness/cases/selection.hpp"
#include "harness/exit_status.hpp"

namespace spinbench {

/// What any command may be given. Numbers stay text, so that one parser words every refusal.
struct CommonOptions {
  /// Under a launcher, a command runs on the first rank alone unless its options hide this.
  static constexpr bool runs_on_all_ranks = false;

  Selection selection;
  bool json = false;
  /// Output files may replace existing ones.
  bool force = false;
  /// As typed, from the program's name on.
  std::vector<std::string> command_line;
};

struct Option {
  enum class Arity { flag, once, repeated };

  /// Without dashes it is a positional word.
  std::string name;
  std::string kind;
  std::string help;
  Arity arity = Arity::once;
  std::function<void(const std::string&)> take;
};

/// The options of one command. Each takes exactly one word, so that a suite's name can stand anywhere.
class Options {
 public:
  explicit Options(CommonOptions& common);

  void flag(const std::string& name, bool& value, const std::string& help);
  template <class Text>
  void text(const std::string& name, const std::string& kind, Text& value, const std::string& help) {
    declared_.push_back({name, kind, help, Option::Arity::once, [&value](const std::string& given) { value = given; }});
  }
  /// May be repeated. A positional list takes all the remaining words.
  void list(const std::string& name, const std::string& kind, std::vector<std::string>& words, const std::string& help);

  void suite(std::optional<std::string>& name);
  void placement();
  void selection();
  void input_files();
  void force();

  [[nodiscard]] const std::vector<Option>& declared() const { return declared_; }
  [[nodiscard]] const std::string& footer() const { return footer_; }

 private:
  CommonOptions& common_;
  std::vector<Option> declared_;
  std::string footer_;
};

struct Command {
  std::string name;
  std::string summary;
  std::shared_ptr<CommonOptions> given;
  std::function<void(Options&)> declare;
  std::function<ExitStatus()> run;
  bool runs_on_all_ranks = false;
};

std::vector<Command>& commands();

template <class Given>
bool add_command(const std::string& name, const std::string& summary, void (*declare)(Options&, Given&),
                 ExitStatus (*run)(const Given&)) {
  const auto given = std::make_shared<Given>();
  commands().push_back({name, summary, given, [=](Options& options) { declare(options, *given = Given{}); },
                        [=] { return run(*given); }, Given::runs_on_all_ranks});
  return true;
}

/// Parses the arguments, runs the command and reports any error.
ExitStatus run_command_line(const std::vector<std::string>& arguments);

}  // namespace spinbench
