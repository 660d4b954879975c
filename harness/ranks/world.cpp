#include "harness/ranks/world.hpp"

#include <cmath>
#include <cstdio>
#include <set>

#include "harness/machine/memory.hpp"
#include "harness/machine/topology.hpp"
#include "harness/ranks/mpi.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {
namespace {

struct Session {
  /// Never finalised but by leave_world: at any other exit, the other ranks would not come.
  Mpi* mpi = nullptr;
  Ranks ranks;
};

Session& session() {
  static Session one;
  return one;
}

/// What Open MPI, MPICH and its relatives, MVAPICH and Slurm tell the processes that they start.
constexpr std::array size_variables{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"};

std::vector<Seat> gather_seats() {
  struct Slot {
    int core;
    int package;
    int speed;
    int processor;
  };
  std::vector<Slot> own;
  for (int index = 0; const Core& core : Topology::here().cores()) {
    for (const int processor : core.processors) own.push_back({index, core.package, core.speed, processor});
    ++index;
  }
  const std::vector<std::vector<Slot>> slots = world().lists_from_each(own);
  const std::vector<double> bytes = world().from_each(available_bytes());
  const std::vector<int> leaders = world().from_each(session().mpi == nullptr ? 0 : session().mpi->node_leader());
  std::vector<Seat> all(world().count);
  for (int rank = 0, nodes = 0; rank < world().count; ++rank) {
    Seat& seat = all[rank] = {leaders[rank] == rank ? nodes++ : all[leaders[rank]].node, {}, bytes[rank]};
    for (const Slot& slot : slots[rank]) {
      if (slot.core == std::ssize(seat.cores)) seat.cores.push_back({slot.package, slot.speed, {}});
      seat.cores.back().processors.push_back(slot.processor);
    }
  }
  return all;
}

ExitStatus gravest(const std::vector<ExitStatus>& statuses) {
  using enum ExitStatus;
  for (const ExitStatus status : {interrupted, bad_input, failed, not_comparable, regression}) {
    if (std::ranges::count(statuses, status) > 0) return status;
  }
  return ok;
}

void complain(const std::string& complaint, std::optional<int> rank) {
  if (!complaint.empty())
    fmt::print(stderr, "spinbench: {}{}\n", rank ? fmt::format("rank {}: ", *rank) : "", complaint);
}

}  // namespace

const Ranks& world() { return session().ranks; }

int nodes_of_first(int ranks) { return std::ranges::max(std::span(seats()).first(ranks), {}, &Seat::node).node + 1; }

const std::vector<Seat>& seats() {
  static const std::vector<Seat> all = gather_seats();
  return all;
}

std::string mpi_library() { return session().mpi == nullptr ? "" : session().mpi->library(); }

void on_first_ranks(int count, const std::function<void(const Ranks&)>& work) {
  if (count == world().count) return work(world());
  const Ranks group = session().mpi->first(count);
  if (world().index < count) work(group);
  session().mpi->meet(Mpi::Meeting::after_work, HUGE_VAL);
}

void join_world() {
  const auto* const variable = std::ranges::find_if(size_variables, [](const char* name) { return std::getenv(name); });
  const long launched = variable == size_variables.end() ? 1 : std::strtol(std::getenv(*variable), nullptr, 10);
  if (launched <= 1) return;
  Topology::here();  // before MPI can narrow the mask
  Mpi& mpi = *(session().mpi = load_mpi().release());
  session().ranks = mpi.all();
  if (world().count == 1) {
    throw InputError(
        "the launcher started {} processes ({}), but {} sees this one alone: start it with that MPI's own mpiexec, or "
        "with the right srun --mpi",
        launched, *variable, mpi.library());
  }
  for (const char* name : size_variables) unsetenv(name);  // the processes that we start are no ranks
  if (!world().is_first() && std::freopen("/dev/null", "w", stdout) == nullptr)
    throw InputError("cannot open /dev/null");
  seats();
}

ExitStatus leave_world(ExitStatus status, const std::string& complaint) {
  Mpi* const mpi = session().mpi;
  if (mpi == nullptr) {
    complain(complaint, {});
    return status;
  }
  // Bad input stops all ranks at about the same time. If the others do not come, they are waiting for this one.
  constexpr double patience_seconds = 2;
  if (!mpi->meet(Mpi::Meeting::at_exit, complaint.empty() ? HUGE_VAL : patience_seconds)) {
    complain(complaint, world().index);
    mpi->abort(static_cast<int>(status));
  }
  const Ranks leavers = mpi->leavers();
  const std::vector<std::string> complaints = leavers.lists_from_each(complaint);
  const bool is_shared = std::ranges::count(complaints, complaints[0]) == leavers.count;
  std::set<std::string> said;
  for (int rank = 0; leavers.is_first() && rank < leavers.count; ++rank) {
    if (said.insert(complaints[rank]).second)
      complain(complaints[rank], is_shared ? std::nullopt : std::optional(rank));
  }
  status = gravest(leavers.from_each(status));
  delete mpi;
  return status;
}

}  // namespace spinbench
