#include "tools/json/check.hpp"

#include <cmath>

#include "tools/json/results.hpp"

namespace racetrack::json {
namespace {

double in_tenths(double number) {
    return std::round(number * 10) / 10;
}

Value of_neck(const Neck& neck) {
    return Value::object(
        {{"x", to_squares(neck.at.x)}, {"y", to_squares(neck.at.y)}, {"cars", neck.lanes}});
}

Value of_bend(const Bend& bend) {
    return of(bend.at).set("degrees", bend.degrees).set("sharp", bend.is_sharp);
}

Value of_race(const StartPair& race) {
    const auto& value = race.assessment.value;
    return Value::object({{"winner", winner_name(value)},
                          {"moves", value.winner ? Value(value.moves) : Value()},
                          {"first", of(race.first)},
                          {"second", of(race.second)}});
}

}  // namespace

Value of(const TrackSummary& summary) {
    return Value::object({{"moves", summary.moves()},
                          {"length", in_tenths(summary.length)},
                          {"top_speed", in_tenths(summary.top_speed)},
                          {"narrowest", summary.narrowest ? of_neck(*summary.narrowest) : Value()},
                          {"bends", Value::array(summary.bends, of_bend)},
                          {"duel", summary.race ? of_race(*summary.race) : Value()},
                          {"path", of(summary.line)}});
}

Value of(const Draft& draft, const CheckReport& report) {
    return Value::object(
               {{"file", draft.file}, {"valid", report.is_valid()}, {"readable", draft.readable}})
        .merge(about(draft.layout, draft.format, report.findings))
        .set("rules", draft.format.empty() ? Value() : of(draft.layout.rules))
        .set("cell_size", draft.cell_size)
        .set("limit", report.limit ? Value(to_string(*report.limit)) : Value())
        .set("summary", report.summary ? of(*report.summary) : Value());
}

}  // namespace racetrack::json
