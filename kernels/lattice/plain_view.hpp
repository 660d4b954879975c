// A form's spins in the plain layout.
#pragma once

#include "kernels/core/buffer.hpp"
#include "kernels/lattice/form.hpp"

namespace spinbench {

template <class Model>
RawVector<typename Model::Spin> read_plane(LatticeForm<Model>& form, const LatticeSpec& spec, PlaneId plane) {
  RawVector<typename Model::Spin> spins(spec.plane_sites());
  form.get_spins(plane, spins);
  return spins;
}

/// A rank's own planes and the two that border them. Those come from their owners, as the halos are under test.
template <class Model>
class PlainView {
 public:
  using Spin = typename Model::Spin;

  PlainView(LatticeForm<Model>& form, const LatticeSpec& spec) : form_(form), spec_(spec) {
    if (spec.ranks.count == 1) return;
    HaloExchange(spec.ranks, HaloExchange::Shape::ring).run([&](HaloExchange::Side side, Parcel& parcel) {
      const bool is_below = side == HaloExchange::Side::below;
      std::vector<RawVector<Spin>>& samples = borders_[is_below ? 0 : 1];
      samples.resize(spec.samples);
      for (int sample = 0; sample < spec.samples; ++sample) {
        if (parcel.is_packing())
          samples[sample] = read_plane(form, spec, {sample, is_below ? spec.planes().begin : spec.planes().end - 1});
        parcel.carry(samples[sample].data(), spec.plane_sites());
      }
    });
  }

  RawVector<Spin> operator()(PlaneId plane) const {
    if (holds(spec_.planes(), plane.z)) return read_plane(form_, spec_, plane);
    return borders_[plane.z == wrap(spec_.planes().end, spec_.side) ? 1 : 0][plane.sample];
  }

 private:
  LatticeForm<Model>& form_;
  const LatticeSpec& spec_;
  std::array<std::vector<RawVector<Spin>>, 2> borders_;
};

}  // namespace spinbench
