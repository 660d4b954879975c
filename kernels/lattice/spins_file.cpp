#include <cmath>
#include <iterator>

#include "kernels/core/digest.hpp"
#include "kernels/core/number_file.hpp"
#include "kernels/lattice/files.hpp"
#include "kernels/lattice/spin.hpp"

namespace spinbench {
namespace {

/// A vector is taken as it is, never normalised, so that saved spins read back exactly.
template <class Spin>
Spin spin_from(const NumberFile& file, std::span<const double> numbers) {
  constexpr double length_tolerance = 0.01;
  Spin spin{};
  if constexpr (components_of<Spin> == 1) {
    if (std::abs(numbers[0]) != 1) file.refuse("a spin is +1 or -1, not {}", numbers[0]);
  } else {
    const double length = std::hypot(numbers[0], numbers[1], numbers[2]);
    if (std::abs(length - 1) > length_tolerance) file.refuse("a spin has length 1, not {:.4g}", length);
  }
  for (int k = 0; k < components_of<Spin>; ++k) component(spin, k) = static_cast<ComponentOf<Spin>>(numbers[k]);
  return spin;
}

}  // namespace

template <class Spin>
FileContent<Spin> read_spins(const std::string& path, int side, int samples, Range planes) {
  constexpr size_t components = components_of<Spin>;
  const size_t sites = static_cast<size_t>(side) * side * side;
  std::string form = components == 3 ? "'x y z'" : "one spin, +1 or -1";
  if (samples > 1) form = fmt::format("{} spins, one for each sample", samples);
  const size_t kept = sites / side * planes.size();
  FileContent<Spin> content{std::vector<Spin>(kept * samples)};
  std::vector<Spin> spins(samples);
  size_t site = 0;
  NumberFile file(path);
  file.each_row(components * samples, [&](std::span<const double> row) {
    const bool is_site_count = site == 0 && row.size() == 1 && row[0] == static_cast<double>(sites);
    if (is_site_count) return;
    file.require_columns(row, components * samples, form);
    if (site == sites) file.refuse("L={} has only {} sites", side, sites);
    const int64_t index = index_among(planes, side, static_cast<int64_t>(site));
    for (size_t sample = 0; sample < spins.size(); ++sample) {
      spins[sample] = spin_from<Spin>(file, row.subspan(sample * components));
      if (index >= 0) content.values[sample * kept + index] = spins[sample];
    }
    content.digest += hash_numbers(std::as_bytes(std::span(spins)), sizeof(ComponentOf<Spin>), site++);
  });
  if (site < sites) file.refuse("the file ends after {} of the {} sites of L={}", site, sites, side);
  return content;
}

template <class Spin>
std::string spins_text(const std::vector<RawVector<Spin>>& samples) {
  std::string text;
  for (size_t site = 0; site < samples[0].size(); ++site) {
    for (const RawVector<Spin>& sample : samples) {
      const Spin& spin = sample[site];
      if constexpr (components_of<Spin> == 1) {
        text += spin > 0 ? "1 " : "-1 ";
      } else {
        // As doubles, so that a program that reads f32 spins in f64 gets the very same values.
        text += fmt::format("{} {} {} ", double{spin[0]}, double{spin[1]}, double{spin[2]});
      }
    }
    text.back() = '\n';
  }
  return text;
}

template FileContent<int8_t> read_spins(const std::string&, int, int, Range);
template FileContent<std::array<float, 3>> read_spins(const std::string&, int, int, Range);
template FileContent<std::array<double, 3>> read_spins(const std::string&, int, int, Range);
template std::string spins_text(const std::vector<RawVector<int8_t>>&);
template std::string spins_text(const std::vector<RawVector<std::array<float, 3>>>&);
template std::string spins_text(const std::vector<RawVector<std::array<double, 3>>>&);

}  // namespace spinbench
