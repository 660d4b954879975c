// All the processes that a launcher started together. Without a launcher, this one alone.
#pragma once

#include <functional>
#include <optional>

#include "harness/exit_status.hpp"
#include "harness/ranks/seats.hpp"
#include "kernels/core/ranks.hpp"

namespace spinbench {

const Ranks& world();

/// Every rank's node, processors and memory. All ranks must make the first call together, before any pinning.
const std::vector<Seat>& seats();
/// How many nodes the first ranks of the world are on.
int nodes_of_first(int ranks);

/// Which MPI is in use, if any.
std::string mpi_library();

/// The first `count` ranks call work(their group), while the others sleep.
void on_first_ranks(int count, const std::function<void(const Ranks&)>& work);

/// Starts MPI if a launcher started several processes. From then on only the first rank's standard output is seen.
void join_world();

/// Ends every rank with one status, and prints a complaint once. If this rank has failed alone, it does not return.
ExitStatus leave_world(ExitStatus status, const std::string& complaint);

}  // namespace spinbench
