#include "kernels/sweep3d/checks.hpp"

#include <numeric>

#include "kernels/core/draws.hpp"
#include "kernels/sweep3d/pipeline.hpp"
#include "kernels/sweep3d/tally.hpp"
#include "kernels/sweep3d/whole_planes.hpp"

namespace spinbench {
namespace {

constexpr double roundoff = 0x1p-53;

/// How far rounding may move a flux, as a share of the largest. Each cell upstream adds up to 16 roundings, and the
/// sum over directions one for each.
double flux_error(const Mesh& mesh) {
  return roundoff * (16.0 * (mesh.cells[0] + mesh.cells[1] + mesh.cells[2]) + octants * octant_directions);
}

/// The largest difference between two sets of numbers, as a share of the largest of the right ones.
struct Distance {
  double gap = 0;
  double scale = 0;

  void add(double observed, double right) { *this += {std::abs(observed - right), std::abs(right)}; }
  void operator+=(const Distance& other) { *this = {worse(gap, other.gap), worse(scale, other.scale)}; }
  [[nodiscard]] double share() const { return gap == 0 ? 0 : gap / scale; }
};

template <class Term>
Distance over_planes(const Mesh& mesh, const Term& term) {
  return mesh.ranks.sum(ordered_sum(mesh.own_planes(), mesh.threads, term));
}

/// What the source and scattering put in, the collisions and the boundaries take out.
Check balance(SweepForm& form, const Mesh& mesh) {
  double weights = 0;  // which are given to eight digits, and so miss 1
  for (const Direction& direction : quadrature()) weights += octants * direction.weight;
  const FluxTally flux = tally_flux(form);
  double losses = total_cross_section * flux.sum * mesh.cell_volume();
  for (const auto& [low, high] : form.leakage()) losses += low + high;
  const double gains = weights * (mesh.total_source() + scattering * flux.previous_sum * mesh.cell_volume());
  // A cell's balance is rounded at the size of its flows, and the sums wander by a rounding for each cell.
  const double flows = total_cross_section + 2 / mesh.sizes[0] + 2 / mesh.sizes[1] + 2 / mesh.sizes[2];
  const double scale = mesh.total_source() + flux.sizes * mesh.cell_volume();
  return {"particle balance", losses, gains,
          roundoff * (64 * flows * flux.sizes * mesh.cell_volume() + (64 + sum_limit(mesh.cell_count(), 0)) * scale)};
}

/// The problem is its own mirror image along each axis.
Check symmetry(SweepForm& form, const Mesh& mesh) {
  const size_t nx = mesh.cells[0];
  const size_t ny = mesh.cells[1];
  const WholePlanes flux(form, Age::present);
  const WholePlanes mirrored(form, Age::present, true);
  const Distance distance = over_planes(mesh, [&](int plane) {
    const std::vector<Moments> own = flux.at(plane);
    const std::vector<Moments> opposite = mirrored.at(mesh.cells[2] - 1 - plane);
    Distance part;
    for (size_t cell = 0; cell < own.size(); ++cell) {
      const size_t i = cell % nx;
      const size_t j = cell / nx;
      const std::array images{own[nx - 1 - i + nx * j], own[i + nx * (ny - 1 - j)], opposite[cell]};
      for (int axis = 0; axis < 3; ++axis) {
        for (int n = 0; n < 4; ++n) part.add(n == 1 + axis ? -images[axis][n] : images[axis][n], own[cell][n]);
      }
    }
    return part;
  });
  return {"mirror symmetry", distance.share(), 0, flux_error(mesh)};
}

/// Has the reference repeat the form's last iteration.
Checks against_reference(SweepForm& form, const Mesh& mesh, const std::string& suffix) {
  const std::unique_ptr<SweepForm> reference = pipelined(forms<SweepForm>().at("reference").make(mesh));
  WholePlanes::deal(*reference, [start = WholePlanes(form, Age::previous)](int plane) { return start.at(plane); });
  reference->iterate(1);
  const WholePlanes own_flux(form, Age::present);
  const WholePlanes right_flux(*reference, Age::present);
  const Distance flux = over_planes(mesh, [&](int plane) {
    const std::vector<Moments> own = own_flux.at(plane);
    const std::vector<Moments> right = right_flux.at(plane);
    Distance part;
    for (size_t n = 0; n < 4 * own.size(); ++n) part.add(own[n / 4][n % 4], right[n / 4][n % 4]);
    return part;
  });
  // The outflows of thick cells can all but cancel, so a leak is judged by what the largest flux would make of it.
  const Leakage own = form.leakage();
  const Leakage right = reference->leakage();
  Distance leaks;
  for (int n = 0; n < 6; ++n) {
    const double area = mesh.face_area(n / 2) * mesh.cell_count() / mesh.cells[n / 2];
    leaks += {std::abs(own[n / 2][n % 2] - right[n / 2][n % 2]) / area, flux.scale};
  }
  return {{"flux against the reference" + suffix, flux.share(), 0, flux_error(mesh), true},
          {"leakage against the reference" + suffix, leaks.share(), 0, flux_error(mesh), true}};
}

/// A lone cell has no inflow, so each of its moments follows from the same moment before.
Check lone_cell(const SweepMaker& make, Mesh mesh) {
  mesh.cells = {1, 1, 1};
  mesh.ranks = {};
  constexpr Moments start{0.7, 0.3, -0.2, 0.5};
  const std::unique_ptr<SweepForm> form = make(mesh);
  form->set_flux(0, std::span(&start, 1));
  form->iterate(1);
  Moments right{};
  for (const auto& [cosines, weight] : quadrature()) {
    const double losses = std::inner_product(cosines.begin(), cosines.end(), mesh.sizes.begin(), total_cross_section,
                                             std::plus(), [](double cosine, double size) { return 2 * cosine / size; });
    right[0] += octants * weight / losses * (1 + scattering * start[0]);
    for (int axis = 0; axis < 3; ++axis)
      right[1 + axis] +=
          octants * weight / losses * cosines[axis] * cosines[axis] * linear_scattering * start[1 + axis];
  }
  const Moments observed = flux_plane(*form, Age::present, 0)[0];
  Distance distance;
  for (int n = 0; n < 4; ++n) distance.add(observed[n], right[n]);
  return {"a lone cell", distance.share(), 0, flux_error(mesh)};
}

/// The workload's symmetry would hide a form that mixed up mirror images. A random flux has none.
Checks from_random_flux(const SweepMaker& make, Mesh mesh) {
  constexpr int most_cells = 12;
  for (int& cells : mesh.cells) cells = std::min(cells, most_cells + cells % 2);
  if (!process_grid(mesh.cells, mesh.ranks.count)) mesh.ranks = {};
  const std::unique_ptr<SweepForm> form = make(mesh);
  WholePlanes::deal(*form, [&](int plane) {
    std::vector<Moments> cells(mesh.plane_cells());
    const RawVector<float> draws = random_gaussians({.time = static_cast<uint64_t>(plane)}, 4 * cells.size());
    for (size_t n = 0; n < draws.size(); ++n) cells[n / 4][n % 4] = draws[n] + (n % 4 == 0 ? 4.0 : 0.0);
    return cells;
  });
  form->iterate(1);
  return against_reference(*form, mesh, ", from a random flux");
}

/// The output of LANL's Sweep3D 2.2b.
Checks lanl_figures(const SweepMaker& make, const Mesh& mesh) {
  if (mesh.cells != std::array{50, 50, 50} || mesh.sizes != std::array{0.1, 0.1, 0.1}) return {};
  const std::unique_ptr<SweepForm> form = make(mesh);
  form->iterate(12);
  const FluxTally flux = tally_flux(*form);
  const auto figure = [](const std::string& name, double observed, double right) {
    return Check{"LANL's " + name, observed, right, 1e-10 * right};
  };
  Checks checks{figure("absorption", flux.absorption(mesh), 3.3434417565114991),
                figure("iteration error", flux.iteration_error, 2.5424897076968772e-4)};
  const Leakage leakage = form->leakage();
  for (int n = 0; n < 6; ++n)
    checks.push_back(figure(leakage_name(n), leakage[n / 2][n % 2], n < 4 ? 0.12541520147408 : 0.12541520373789));
  return checks;
}

}  // namespace

Checks iteration_checks(SweepForm& form, const Mesh& mesh) {
  Checks checks{balance(form, mesh), symmetry(form, mesh)};
  append(checks, against_reference(form, mesh, ""));
  return checks;
}

Checks companion_checks(const SweepMaker& make, const Mesh& mesh) {
  Checks checks{lone_cell(make, mesh)};
  append(checks, from_random_flux(make, mesh));
  append(checks, lanl_figures(make, mesh));
  return checks;
}

}  // namespace spinbench
