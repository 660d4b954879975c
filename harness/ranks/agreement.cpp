#include "harness/ranks/agreement.hpp"

#include "harness/ranks/world.hpp"
#include "kernels/core/digest.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {

void require_same_on_all(const std::string& what, const std::vector<std::string>& lines) {
  const std::vector<uint64_t> hashes = world().from_each(hash_of(join(lines, "\n")));
  const auto other = static_cast<int>(std::ranges::adjacent_find(hashes, std::not_equal_to()) - hashes.begin() + 1);
  for (size_t at = 0; other < world().count; ++at) {
    const std::vector<std::string> seen = world().lists_from_each(at < lines.size() ? lines[at] : "nothing more");
    if (seen[0] != seen[other])
      throw InputError("the ranks differ in their {}: rank 0 has {}, and rank {} has {}", what, seen[0], other,
                       seen[other]);
  }
}

void require_same_on_all(const std::vector<Case>& cases) {
  std::vector<std::string> lines(cases.size());
  std::ranges::transform(cases, lines.begin(),
                         [](const Case& c) { return c.name() + (c.obstacle ? " but cannot run it" : ""); });
  require_same_on_all("cases", lines);
}

void on_all_or_none(const std::function<void()>& action) {
  std::string own;
  try {
    action();
  } catch (const InputError& error) {
    own = error.what();
  }
  for (const std::string& complaint : world().lists_from_each(own)) {
    if (!complaint.empty()) throw InputError("{}", complaint);
  }
}

Checks worst_of_ranks(Checks checks, const Ranks& ranks) {
  const auto badness = [](const Check& check) {
    return std::pair(!check.passed(), std::abs(check.observed - check.expected));
  };
  for (Check& check : checks) {
    Checks seen;
    for (const auto& [observed, expected, limit] :
         ranks.from_each(std::array{check.observed, check.expected, check.limit}))
      seen.push_back({check.name, observed, expected, limit, check.needs_reference});
    check = std::ranges::max(seen, {}, badness);
  }
  return checks;
}

void spread_over_gpus() {
  if (world().count == 1) return;
  const auto earlier = std::span(seats()).first(world().index);
  const auto place = static_cast<int>(std::ranges::count(earlier, seats()[world().index].node, &Seat::node));
  for (const Platform& platform : platforms()) {
    const int gpus = platform.count_gpus && place > 0 ? platform.count_gpus() : 0;
    if (chosen_device() < gpus) chosen_device() = (chosen_device() + place) % gpus;
  }
}

void require_own_gpus(const std::vector<Case>& cases) {
  for (const Case& c : cases) {
    const auto& gpu = platform_named(c.target.platform).gpu;
    if (!gpu || c.obstacle || c.target.ranks.count == 1) continue;
    const std::vector<uint64_t> ids = world().from_each(hash_of(gpu().unique_id));
    for (int rank = 0; rank < c.target.ranks.count; ++rank) {
      if (const auto first = std::ranges::find(ids, ids[rank]) - ids.begin(); first < rank)
        throw InputError("{} cannot run: ranks {} and {} would share a GPU; --oversubscribe allows it", c.name(), first,
                         rank);
    }
  }
}

// Each piece is its size and then its text. A size of 0 ends a rank's turn.
void write_in_rank_order(const Ranks& ranks, const std::function<void(const OutputFile::Sink&)>& produce,
                         const OutputFile::Sink& write) {
  std::array<size_t, 1> size{};
  std::string text;
  if (!ranks.is_first()) {
    const auto send = [&](std::string_view piece) {
      ranks.exchange({message(0, 0, size = {piece.size()}), message(0, 1, text = piece)}, {});
    };
    produce(send);
    return send("");
  }
  produce(write);
  for (int rank = 1; rank < ranks.count; rank += text.empty() ? 1 : 0) {
    ranks.exchange({}, {message(rank, 0, size)});
    text.resize(size[0]);
    ranks.exchange({}, {message(rank, 1, text)});
    write(text);
  }
}

}  // namespace spinbench
