// The one copy of the spins that the checks keep: the planes of a PlainView. Ising spins take a bit each.
#pragma once

#include "kernels/lattice/instance.hpp"
#include "kernels/lattice/plain_view.hpp"
#include "kernels/lattice/spin.hpp"

namespace spinbench {

template <class Model>
class SpinCopy {
 public:
  using Spin = typename Model::Spin;

  SpinCopy(const LatticeSpec& spec, LatticeForm<Model>& form)
      : spec_(spec),
        planes_(spec.ranks.count == 1 ? spec.planes() : Range{spec.planes().begin - 1, spec.planes().end + 1}),
        memory_(planes_.size() * plane_size() * spec.samples * sizeof(Stored),
                bytes(spec) < Buffer::huge_page ? Pages::small : Pages::huge) {
    take_from(form);
  }

  static double bytes(const LatticeSpec& spec) { return spec.held_spins() * (is_ising ? 0.125 : sizeof(Spin)); }

  void take_from(LatticeForm<Model>& form) {
    const PlainView<Model> view(form, spec_);
    each_plane(spec_, planes_, [&](PlaneId plane) {
      const RawVector<Spin> spins = view(plane);
      const std::span<Stored> to = stored(plane);
      if constexpr (is_ising) {
        std::ranges::fill(to, 0);
        for (unsigned bit = 0; bit < 8; ++bit) pack(&spins[bit * to.size()], bit, to);
      } else {
        std::ranges::copy(spins, to.begin());
      }
    });
  }

  void give_to(LatticeForm<Model>& form) const {
    each_plane(spec_, [&](PlaneId plane) {
      const auto spins = at(plane);
      form.set_spins(plane, RawVector<Spin>(spins.begin(), spins.end()));  // in cache, as forms read it out of order
    });
  }

  /// A contiguous range of spins.
  [[nodiscard]] auto at(PlaneId plane) const {
    const std::span<const Stored> from = stored(plane);
    if constexpr (is_ising) {
      RawVector<Spin> spins(spec_.plane_sites());
      for (unsigned bit = 0; bit < 8; ++bit) {
        std::ranges::transform(from, &spins[bit * from.size()],
                               [bit](uint8_t byte) -> Spin { return (byte >> bit & 1U) != 0 ? -1 : 1; });
      }
      return spins;
    } else {
      return from;
    }
  }

 private:
  static constexpr bool is_ising = components_of<Spin> == 1;
  using Stored = std::conditional_t<is_ising, uint8_t, Spin>;

  static void pack(const int8_t* spins, unsigned bit, std::span<uint8_t> bytes) {
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] |= spins[i] < 0 ? 1U << bit : 0U;
  }

  [[nodiscard]] size_t plane_size() const { return spec_.plane_sites() / (is_ising ? 8 : 1); }

  [[nodiscard]] std::span<Stored> stored(PlaneId plane) const {
    const size_t index = static_cast<size_t>(wrap(plane.z - planes_.begin, spec_.side)) * spec_.samples + plane.sample;
    return {memory_.as<Stored>() + index * plane_size(), plane_size()};
  }

  LatticeSpec spec_;
  Range planes_;
  Buffer memory_;
};

}  // namespace spinbench
