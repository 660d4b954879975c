// What ranks must settle together, so that none goes a way of its own.
#pragma once

#include "harness/cases/case.hpp"
#include "harness/output/output_file.hpp"

namespace spinbench {

/// Throws an InputError unless every rank of the world has the same list, such as of the cases that it can run.
void require_same_on_all(const std::string& what, const std::vector<std::string>& lines);
void require_same_on_all(const std::vector<Case>& cases);

/// If `action` throws an InputError on any rank, as when the first cannot open a file, it is thrown on all.
void on_all_or_none(const std::function<void()>& action);

/// Each check as the rank that did worst saw it.
Checks worst_of_ranks(Checks checks, const Ranks& ranks);

/// Moves the ranks of a node on to a GPU each, counting from the chosen one.
void spread_over_gpus();
/// Throws an InputError if two ranks of a case that can run would share a GPU.
void require_own_gpus(const std::vector<Case>& cases);

/// Every rank calls produce(sink), and the first passes what they all give to `write`, in rank order.
void write_in_rank_order(const Ranks& ranks, const std::function<void(const OutputFile::Sink&)>& produce,
                         const OutputFile::Sink& write);

}  // namespace spinbench
