#include "harness/model/documents.hpp"

#include "harness/ranks/world.hpp"
#include "harness/timing/record.hpp"
#include "kernels/core/input_error.hpp"

namespace spinbench {
namespace {

/// Leaves out what the sheet does not give.
Json stated(const Json& members) {
  Json object = Json::object();
  for (const auto& [key, value] : members.items()) {
    if (!value.empty() && value != 0 && !(value.is_string() && value.get<std::string>().empty())) object[key] = value;
  }
  return object;
}

Json device_document(const MachineSheet::Device& device) {
  Json document = stated({{"model", device.model},
                          {"cores", device.cores},
                          {"clock_ghz", device.clock_ghz},
                          {"watts", device.watts},
                          {"price", device.price}});
  for (const MachineSheet::Rates& rates : device.rates) {
    Json entry{{"platform", rates.platform}};
    for (const std::string& kind : arithmetic_kinds) entry[kind] = rates.per_ns.at(kind);
    document["rates"].push_back(stated(entry));
  }
  for (const MachineSheet::Level& level : device.levels) {
    const bool is_store = device.has_local_store && &level == device.levels.data();
    (is_store ? document["local_store"] : document["levels"].emplace_back()) =
        stated({{"name", level.name},
                {"bytes", static_cast<int64_t>(level.bytes)},
                {"shared_by", level.bytes > 0 ? level.shared_by : 0},
                {"threads", level.threads},
                {"gb_per_s", level.gb_per_s},
                {"latency_ns", level.latency_ns}});
  }
  return document;
}

Json transfer_document(const MachineSheet::Transfer& transfer) {
  const auto& [name, latency_ns, gb_per_s, bytes, ns] = transfer;
  return stated({{"name", name}, {"latency_ns", latency_ns}, {"gb_per_s", gb_per_s}, {"bytes", bytes}, {"ns", ns}});
}

Json network_document(const MachineSheet::Network& network) {
  Json document{{"scope", network.scope}};
  document.update(transfer_document(network.link));
  return document;
}

Json sheet_document(const MachineSheet& sheet) {
  Json document = stated({{"format_version", sheet_format_version},
                          {"name", sheet.name},
                          {"source", sheet.source},
                          {"currency", sheet.currency},
                          {"core_to_core_ns", sheet.core_to_core_ns},
                          {"cpu", device_document(sheet.cpu)},
                          {"gpu", device_document(sheet.gpu)}});
  for (const auto& [kernel, samples, system_ns] : sheet.core_times)
    document["core_times"].push_back({{"kernel", kernel}, {"samples", samples}, {"system_ns", system_ns}});
  for (const MachineSheet::Transfer& transfer : sheet.transfers)
    document["transfers"].push_back(transfer_document(transfer));
  if (sheet.network) document["network"] = network_document(*sheet.network);
  return document;
}

/// JSON's strings and numbers are TOML's too, except that TOML allows no bare DEL.
std::string toml_value(const Json& value) {
  if (value.is_string()) return json_text(printable(value.get<std::string>()));
  if (value.is_primitive()) return json_text(value);
  std::vector<std::string> parts;
  for (const auto& [key, item] : value.items())
    parts.push_back((value.is_object() ? key + " = " : "") + toml_value(item));
  if (value.is_object()) return "{ " + join(parts) + " }";
  return value.front().is_object() ? "[\n  " + join(parts, ",\n  ") + ",\n]" : "[" + join(parts) + "]";
}

std::string toml_table(const Json& table) {
  std::string values;
  std::string tables;
  for (const auto& [key, value] : table.items()) {
    const bool is_section = key == "cpu" || key == "gpu" || key == "network";
    if (is_section) tables += fmt::format("\n[{}]\n{}", key, toml_table(value));
    if (!is_section) values += fmt::format("{} = {}\n", key, toml_value(value));
  }
  return values + tables;
}

Json prediction_document(const Prediction& prediction) {
  const auto& [c, bound, clock_ghz, store] = prediction;
  Json document = describe_case(c);
  document.update(stated({{"origin", "modelled"},
                          {"limit_ns_per_update", bound.limit().ns},
                          {"sum_ns_per_update", bound.sum_ns()},
                          {"limited_by", bound.limit().name},
                          {"balance_cores", bound.balance_cores}}));
  for (const DataPath& path : bound.paths) {
    document["paths"].push_back(stated({{"name", path.name},
                                        {"traffic_per_update", path.traffic},
                                        {"ns_per_update", path.ns},
                                        {"cycles_per_slice", store ? path.ns * clock_ghz * store->slice_updates : 0}}));
  }
  if (!store) return document;
  document["local_store"] = {{"resident_bytes", store->resident_bytes}, {"is_resident", store->is_resident}};
  if (store->half_plane_bytes > 0) {
    document["local_store"].update(
        {{"half_plane_bytes", store->half_plane_bytes}, {"half_planes_fit", store->half_planes_fit}});
  }
  return document;
}

Json scaled_document(const ScaledCase& scaled) {
  Json document = describe_case(scaled.c);
  document["origin"] = "modelled";
  if (scaled.c.obstacle) {
    document["reason"] = *scaled.c.obstacle;
    return document;
  }
  if (!scaled.split.empty()) document["split"] = scaled.split;
  document.update({{"ns_per_update", scaled.ns_per_update},
                   {"speed_up", scaled.speed_up},
                   {"efficiency", scaled.efficiency()},
                   {"communication_share", scaled.communication_share}});
  return document;
}

}  // namespace

std::string sheet_json(const MachineSheet& sheet) { return json_text(sheet_document(sheet)) + "\n"; }
std::string sheet_toml(const MachineSheet& sheet) { return toml_table(sheet_document(sheet)); }

std::string predictions_json(const std::vector<Prediction>& predictions, const MachineSheet& sheet) {
  Json document{{"machine", sheet.name}, {"cases", Json::array()}};
  for (const Prediction& prediction : predictions) document["cases"].push_back(prediction_document(prediction));
  return json_text(document) + "\n";
}

std::string scaling_json(const ScalingForecast& forecast, const MachineSheet& sheet) {
  Json document{{"machine", sheet.name},
                {"network", network_document(*sheet.network)},
                {"scaling", forecast.scaling == Scaling::weak ? "weak" : "strong"},
                {"one_rank", forecast.record.empty() ? "bound" : "measured"},
                {"cases", Json::array()}};
  for (const ScaledCase& scaled : forecast.cases) document["cases"].push_back(scaled_document(scaled));
  return json_text(document) + "\n";
}

void add_limits(Json& record, const Case& c, const MachineSheet& sheet) {
  record["context"]["machine_sheet"] = sheet.name;
  const bool on_gpu = static_cast<bool>(platform_named(c.target.platform).gpu);
  const int ranks = c.target.ranks.count;
  const int machines = on_gpu || ranks == 1 ? ranks : nodes_of_first(ranks);
  const std::optional<Bound> bound = bound_of({c.kernel, c.workload.parameters, c.target, on_gpu, machines}, sheet);
  if (!bound) return;
  const Json name = c.name();
  for (Json& row : record["benchmarks"]) {
    if (row["name"] != name || !row.contains("ns_per_update")) continue;
    row.update({{"limit_ns_per_update", bound->limit().ns},
                {"limited_by", bound->limit().name},
                {"share_of_limit", bound->limit().ns / row["ns_per_update"].get<double>()}});
  }
}

}  // namespace spinbench
