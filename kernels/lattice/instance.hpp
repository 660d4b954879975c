// The couplings and starting spins of a lattice, any plane at any time.
#pragma once

#include "kernels/core/draws.hpp"
#include "kernels/core/team.hpp"
#include "kernels/lattice/slab_form.hpp"

namespace spinbench {

template <class Model>
struct Instance {
  LatticeSpec spec;
  std::function<RawVector<Bonds<Model>>(PlaneId)> couplings;
  std::function<RawVector<typename Model::Spin>(PlaneId)> spins;

  static Instance generated(const LatticeSpec& spec) {
    return {spec, [spec](PlaneId plane) { return Model::draw_couplings(spec, plane); },
            [spec](PlaneId plane) { return Model::draw_spins(spec, plane); }};
  }
};

/// Calls visit(plane) for each of some planes of each sample, on about the thread that updates that plane.
template <class Visit>
void each_plane(const LatticeSpec& spec, Range planes, const Visit& visit) {
  on_each_index(planes, spec.threads, [&](int z) {
    for (int sample = 0; sample < spec.samples; ++sample) visit(PlaneId{sample, wrap(z, spec.side)});
  });
}

/// A rank's own planes.
template <class Visit>
void each_plane(const LatticeSpec& spec, const Visit& visit) {
  each_plane(spec, spec.planes(), visit);
}

/// Serves the held planes from an array in site order, one sample after another.
template <class T>
auto stored_planes(const LatticeSpec& spec, const std::shared_ptr<const std::vector<T>>& all) {
  return [spec, all](PlaneId plane) {
    const size_t index = static_cast<size_t>(plane.sample) * spec.held().size() + spec.held_index(plane.z);
    const T* first = all->data() + index * spec.plane_sites();
    return RawVector<T>(first, first + spec.plane_sites());
  };
}

/// Builds a platform's form and fills it, so that each plane is first touched by the thread that will update it.
template <class Model>
std::unique_ptr<LatticeForm<Model>> make_form(const Instance<Model>& instance, const std::string& platform) {
  const LatticeSpec& spec = instance.spec;
  auto form = forms<LatticeForm<Model>>().at(platform).make(spec);
  each_plane(spec, spec.held(), [&](PlaneId plane) {
    form->set_couplings(plane, instance.couplings(plane));
    form->set_spins(plane, instance.spins(plane));
  });
  return spec.ranks.count == 1 ? std::move(form) : std::make_unique<SlabForm<Model>>(spec, std::move(form));
}

inline RandomSource plane_source(const LatticeSpec& spec, PlaneId plane, Purpose purpose) {
  return {spec.seed, static_cast<uint64_t>(plane.sample) << 32U | static_cast<uint32_t>(plane.z), purpose};
}

/// Fair draws of +1 and -1.
RawVector<int8_t> random_signs(const RandomSource& source, size_t count);

/// Draws of N(mean, 1), rounded to multiples of 2^-18 so that a sum of six is exact in f32.
RawVector<float> gaussian_couplings(const RandomSource& source, size_t count, float mean);

/// Takes values three to a site.
template <class Model, class T>
RawVector<Bonds<Model>> as_bonds(const RawVector<T>& values) {
  RawVector<Bonds<Model>> bonds(values.size() / 3);
  for (size_t i = 0; i < bonds.size(); ++i) bonds[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
  return bonds;
}

}  // namespace spinbench
