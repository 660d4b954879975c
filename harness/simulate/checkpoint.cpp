#include "harness/simulate/checkpoint.hpp"

#include <unistd.h>

#include <cstring>

#include "harness/output/json.hpp"
#include "kernels/core/digest.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, bins, bin_length, open_bin, count, last)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunState, kernel, workload_version, settings, input_digests, warmup, every, steps,
                                   steps_done, series)

namespace {

constexpr std::string_view signature = "spinbench checkpoint ";

/// Of the pieces of a state, whoever handles them and in whatever order.
struct StateTally {
  uint64_t checksum = 0;
  uint64_t bytes = 0;

  void add(uint64_t offset, std::span<const std::byte> piece) {
    *this += {hash_numbers(piece, 1, offset), piece.size()};
  }
  void operator+=(const StateTally& other) { *this = {checksum + other.checksum, bytes + other.bytes}; }
};

/// Every rank writes its own pieces into the draft, at once.
void write_pieces(const std::string& draft, const Ranks& ranks, const RunState& run, Simulation& simulation) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.c_str(), "r+b"), std::fclose);
  if (!file)
    throw InputError("cannot write {}: {}; every rank must see the checkpoint's folder", draft, std::strerror(errno));
  const auto require = [&](bool is_done) {
    if (!is_done) throw InputError("cannot write the checkpoint: {}", std::strerror(errno));
  };
  uint64_t position = 0;
  const auto put = [&](uint64_t at, std::span<const std::byte> bytes) {
    require(at == position || fseeko(file.get(), static_cast<off_t>(at), SEEK_SET) == 0);
    require(std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
    position = at + bytes.size();
  };

  const std::string header = nlohmann::json(run).dump();
  const std::string head =
      fmt::format("{}{}\n{}\n{}\n", signature, checkpoint_format_version, header, digest_text(hash_of(header)));
  const uint64_t start = ranks.from_each(head.size()).front();
  if (ranks.is_first()) put(0, std::as_bytes(std::span(head)));
  StateTally own;
  simulation.save([&](uint64_t offset, std::span<std::byte> piece) {
    own.add(offset, piece);
    put(start + offset, piece);
  });
  const StateTally all = ranks.sum(own);
  const std::string tail = digest_text(hash_of(header) + all.checksum) + "\n";
  if (ranks.is_first()) put(start + all.bytes, std::as_bytes(std::span(tail)));
  require(std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0);
  ranks.meet();
}

}  // namespace

void write_checkpoint(std::optional<OutputFile>& file, const Ranks& ranks, const RunState& run,
                      Simulation& simulation) {
  const auto write = [&](const std::string& draft) {
    write_pieces(ranks.lists_from_each(draft).front(), ranks, run, simulation);
  };
  ranks.is_first() ? file->write_by_name(write) : write("");
}

CheckpointReader::CheckpointReader(const std::string& path) : path_(path), file_(path, std::ios::binary) {
  if (!file_) throw InputError("cannot read {}: {}", path, std::strerror(errno));
  if (!file_.seekg(0)) throw InputError("cannot read {}: a checkpoint must be a file, not a pipe", path);
  const std::string first = next_line();
  if (!first.starts_with(signature)) throw InputError("{} is not a spinbench checkpoint", path);
  if (const std::string version = first.substr(signature.size());
      version != std::to_string(checkpoint_format_version)) {
    throw InputError("{} has checkpoint format {}, and this release reads format {}", path, in_quotes(version),
                     checkpoint_format_version);
  }
  const std::string header = next_line();
  checksum_ = hash_of(header);
  require_checksum();
  nlohmann::json::parse(header).get_to(run_);
}

void CheckpointReader::restore(Simulation& simulation, const Ranks& ranks) {
  const auto start = static_cast<uint64_t>(file_.tellg());
  StateTally own;
  simulation.restore(
      [&](uint64_t offset, std::span<std::byte> piece) {
        file_.seekg(static_cast<std::streamoff>(start + offset))
            .read(reinterpret_cast<char*>(piece.data()), std::ssize(piece));
        own.add(offset, piece);
      },
      run_.steps_done);
  const StateTally all = ranks.sum(own);
  checksum_ += all.checksum;
  file_.seekg(static_cast<std::streamoff>(start + all.bytes));
  require_checksum();
}

std::string CheckpointReader::next_line() {
  constexpr size_t longest_header = size_t{4} << 20U;
  std::string line;
  for (char c = 0; line.size() < longest_header && file_.get(c) && c != '\n';) line += c;
  return line;
}

void CheckpointReader::require_checksum() {
  if (next_line() != digest_text(checksum_))
    throw InputError("{} is {}", path_, file_ ? "damaged: its checksum is wrong" : "cut short");
}

}  // namespace spinbench
