// A plane with all that its update reads, in the plain layout. The references and the checks work on these.
#pragma once

#include "kernels/lattice/form.hpp"

namespace spinbench {

template <class Model>
struct Stencil {
  using Spin = typename Model::Spin;
  struct Neighbour {
    typename Model::Coupling coupling;
    Spin spin;
  };

  int side = 0;
  int z = 0;
  uint64_t half_step = 0;
  const Spin* below = nullptr;
  const Spin* here = nullptr;
  const Spin* above = nullptr;
  const Bonds<Model>* bonds_below = nullptr;
  const Bonds<Model>* bonds = nullptr;

  /// Calls visit(x, y, index in the plane) for each site that this half-step updates.
  template <class Visit>
  void each_site(const Visit& visit) const {
    for (int y = 0; y < side; ++y) each_site_of_row(y, [&](int x, int site) { visit(x, y, site); });
  }

  template <class Visit>
  void each_site_of_row(int y, const Visit& visit) const {
    for (int x = static_cast<int>((half_step + y + z) % 2); x < side; x += 2) visit(x, x + side * y);
  }

  /// In the order in which every platform adds them: -z, +z, -y, +y, -x, +x.
  [[nodiscard]] std::array<Neighbour, 6> neighbours(int x, int y) const {
    const int site = x + side * y;
    const int west = (x == 0 ? side - 1 : x - 1) + side * y;
    const int east = (x == side - 1 ? 0 : x + 1) + side * y;
    const int south = x + side * (y == 0 ? side - 1 : y - 1);
    const int north = x + side * (y == side - 1 ? 0 : y + 1);
    return {{{bonds_below[site][2], below[site]},
             {bonds[site][2], above[site]},
             {bonds[south][1], here[south]},
             {bonds[site][1], here[north]},
             {bonds[west][0], here[west]},
             {bonds[site][0], here[east]}}};
  }
};

}  // namespace spinbench
