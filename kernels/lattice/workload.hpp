// From a lattice kernel's parameters and users' files to an instance.
#pragma once

#include <cmath>

#include "kernels/core/digest.hpp"
#include "kernels/core/input_error.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/lattice/files.hpp"
#include "kernels/lattice/spin_copy.hpp"

namespace spinbench {

/// Up to 4096, one 32-bit word of a counter numbers all the random blocks of a half-step.
inline Parameter side_parameter() { return integer_parameter("L", 64, 8, 4096, 8).named(); }

/// Parameters that a kernel lacks keep the defaults of LatticeSpec.
inline LatticeSpec lattice_spec(const Parameters& parameters, const Target& target = {}) {
  LatticeSpec spec{
      .side = parameters.integer("L"), .seed = parameters.seed(), .threads = target.threads, .tuning = target.tuning};
  for (const auto& [key, value] : parameters.entries()) {
    if (key == "samples") spec.samples = parameters.integer(key);
    if (key == "beta") spec.beta = parameters.real(key);
    if (key == "disorder") spec.planted = parameters.text(key) == "nishimori";
    if (key == "rng") spec.parisi_rapuano = parameters.text(key) == "parisi-rapuano";
  }
  spec.ranks = target.ranks;
  spec.halo = plan_halo(target.tuning, spec.side, target.ranks.count, target.threads, spec.parisi_rapuano);
  return spec;
}

/// What users' files hold for some planes.
template <class Model>
struct LatticeInput {
  InputFiles files;
  std::map<std::string, std::string> digests;
  std::shared_ptr<const std::vector<Bonds<Model>>> couplings;
  std::shared_ptr<const std::vector<typename Model::Spin>> spins;
  double largest_coupling = 0;

  LatticeInput(const InputFiles& given, const LatticeSpec& spec, Range planes) : files(given) {
    const auto keep = [&]<class T>(const std::string& kind, FileContent<T> content) {
      digests[kind] = digest_text(content.digest);
      largest_coupling = std::max(largest_coupling, content.largest);
      return std::make_shared<const std::vector<T>>(std::move(content.values));
    };
    if (const auto path = given.paths.find("couplings"); path != given.paths.end()) {
      if (spec.samples > 1) throw InputError("a couplings file describes one sample, but samples is {}", spec.samples);
      if (spec.planted)
        throw InputError("disorder=nishimori draws its own couplings, so it cannot take a couplings file");
      couplings = keep(path->first,
                       read_couplings<typename Model::Coupling>(path->second, spec.side, given.first_site, planes));
    }
    if (const auto path = given.paths.find("spins"); path != given.paths.end())
      spins = keep(path->first, read_spins<typename Model::Spin>(path->second, spec.side, spec.samples, planes));
  }
};

template <class Model>
Workload prepare_lattice(const Parameters& parameters, const InputFiles& files) {
  const LatticeSpec spec = lattice_spec(parameters);
  const LatticeInput<Model> input(files, spec, files.are_read_in_parts ? Range{} : spec.planes());
  return {parameters, input, input.digests};
}

template <class Model>
Instance<Model> lattice_instance(const Workload& workload, const Target& target) {
  auto instance = Instance<Model>::generated(lattice_spec(workload.parameters, target));
  LatticeSpec& spec = instance.spec;
  const auto& first_read = std::any_cast<const LatticeInput<Model>&>(workload.input);
  const auto input =
      first_read.files.are_read_in_parts ? LatticeInput<Model>(first_read.files, spec, spec.held()) : first_read;
  if (input.digests != first_read.digests) throw InputError("an input file has changed since it was first read");
  if (input.spins) instance.spins = stored_planes(spec, input.spins);
  if (input.couplings) {
    instance.couplings = stored_planes(spec, input.couplings);
    spec.coupling_bound = input.largest_coupling;
    spec.has_given_couplings = true;
  }
  return instance;
}

template <class Model>
Obstacle lattice_obstacle(const Parameters& parameters, const Target& target) {
  const LatticeSpec spec = lattice_spec(parameters, target);
  if (spec.ranks.count > spec.side)
    return fmt::format("L={} has too few planes for {} ranks", spec.side, spec.ranks.count);
  const bool has_slabs =
      spec.tuning == "default" || spec.tuning == "stream" || std::ranges::count(halo_tunings(), spec.tuning) > 0;
  if (spec.ranks.count > 1 && !has_slabs) return fmt::format("the tuning {} runs on one rank", spec.tuning);
  return forms<LatticeForm<Model>>().at(target.platform).obstacle(spec);
}

template <class Model>
Footprint lattice_footprint(const Parameters& parameters, const InputFiles& files, const Target& target) {
  const LatticeSpec spec = lattice_spec(parameters, target);
  constexpr double plain_site = sizeof(typename Model::Spin) + sizeof(Bonds<Model>);
  constexpr double planes_in_audit = 8;
  const double scratch = planes_in_audit * plain_site * static_cast<double>(spec.plane_sites()) * spec.threads;
  const double parcels = 4.0 * spec.halo.depth * spec.samples * static_cast<double>(spec.plane_sites()) * plain_site;
  return {forms<LatticeForm<Model>>().at(target.platform).bytes(spec),
          SpinCopy<Model>::bytes(spec) + scratch + parcels +
              (files.paths.empty() ? 0 : 2 * plain_site * spec.held_spins())};
}

}  // namespace spinbench
