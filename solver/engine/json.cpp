// The JSON of what many results share.
#include <ranges>

#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

Json json_of_cure(const Cure& cure) {
    return {{"option", cure.option}, {"value", or_null(cure.value)}, {"leave_out", cure.leave_out}};
}

}  // namespace

Json merged(Json object, Json more) {
    // The members lie in a vector with constant keys, which would copy each value, whole, to grow.
    Json::object_t members;
    members.reserve(object.size() + more.size());
    for (Json* part : {&object, &more}) {
        for (auto& [key, value] : part->get_ref<Json::object_t&>()) members[key] = std::move(value);
    }
    return members;
}

std::string to_line(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

Json json_of(Vec node) {
    return {{"x", node.x}, {"y", node.y}};
}

Json json_of(const State& state) {
    Json json{
        {"x", state.at.x}, {"y", state.at.y}, {"vx", state.velocity.x}, {"vy", state.velocity.y}};
    if (state.wait > 0) json["wait"] = state.wait;
    return json;
}

Json json_of_moves(std::optional<int> moves) {
    return moves == doomed || moves < 0 ? Json() : Json(*moves);
}

Json json_of_seconds(double seconds) {
    return std::round(seconds * 1e6) / 1e6;
}

Json or_null(std::string_view words) {
    return words.empty() ? Json() : Json(words);
}

Json nodes_of(const std::vector<State>& cars) {
    return list_of(cars, [](const State& car) { return json_of(car.at); });
}

Json grid_rows(std::string_view file, const Layout& layout) {
    const std::vector<std::string_view> lines = split(file, '\n');
    return std::vector(lines.end() - 1 - layout.grid()->height(), lines.end() - 1);
}

// As an outline file would spell them.
Json json_of(const Rules& rules) {
    Json json = Json::object();
    for (const auto& [name, value] : settings_of(rules)) {
        const std::optional<int> number = to_number<int>(value);
        json[name] = number || value == "none" ? json_of(number) : Json(value);
        if (const auto fraction = to_number<double>(value); fraction && !number)
            json[name] = *fraction;
    }
    return json;
}

Json json_of(const Finding& finding) {
    const SourcePlace place = finding.source.value_or(SourcePlace{});
    return {{"code", finding.code},
            {"severity", to_string(finding.severity)},
            {"message", finding.message},
            {"x", finding.at ? Json(to_squares(finding.at->x)) : Json()},
            {"y", finding.at ? Json(to_squares(finding.at->y)) : Json()},
            {"line", place.line > 0 ? Json(place.line) : Json()},
            {"column", place.column > 0 ? Json(place.column) : Json()},
            {"cures", list_of(finding.cures, json_of_cure)}};
}

Json json_of(const Stats& stats) {
    return {{"strategy", stats.strategy},
            {"heuristic", or_null(stats.heuristic)},
            {"expanded", stats.counters.expanded},
            {"generated", stats.counters.generated},
            {"seconds", json_of_seconds(stats.seconds)},
            {"setup_seconds", json_of_seconds(stats.counters.setup_seconds)},
            {"peak_bytes", stats.peak_bytes}};
}

Json json_of(const Value& value) {
    return {{"winner", seat_name(value.winner)},
            {"moves", value.winner ? Json(value.moves) : Json()}};
}

Json json_of(const Assessment& assessment) {
    Json json = json_of(assessment.value);
    json["proved"] = assessment.proved();
    json["winner_proved"] = assessment.winner_proved();
    if (assessment.proved()) return json;
    json["no_win_before"] = list_of(assessment.bounds.no_win_before, json_of_moves);
    json["win_within"] = json_of_moves(std::ranges::min(assessment.bounds.win_within));
    return json;
}

Json json_of(const Block& block) {
    return {{"car", seat_name(block.seat)},
            {"move", block.move},
            {"kind", block.kind == Block::Kind::blocked ? "blocked" : "tactical"},
            {"wanted", json_of(block.wanted)},
            {"cost", json_of_moves(block.cost)},
            {"by", seat_name(block.rival)}};
}

Json json_of(const Odds& odds) {
    return {{"expected_moves", json_of(odds.moves)}, {"risk", odds.risk}};
}

Json json_of(const Luck& luck) {
    Json json = Json::object();
    if (luck.target) json["target"] = {luck.target->x, luck.target->y};
    if (luck.restart) json["restart"] = {luck.restart->x, luck.restart->y};
    return json;
}

Json json_of(const Incident& incident) {
    return {{"rule", to_string(incident.kind)},
            {"move", incident.move},
            {"x", to_squares(incident.at.x)},
            {"y", to_squares(incident.at.y)}};
}

Json json_of(const Match& match) {
    return {{"result", to_string(match.status())},
            {"winner", json_of(match.winner())},
            {"to_move", match.has_stopped() ? Json() : Json(match.seat())},
            {"is_repeated", match.is_repeated()},
            {"can_take_back", match.can_take_back()}};
}

Json result_of(const Match& match) {
    const std::optional<int> winner = match.winner();
    const auto seats = std::views::iota(0, match.cars());
    const auto colour = [&](int seat) { return in_hex(colour_of(match, seat)); };
    return {
        {"status", to_string(match.status())},
        {"winner", winner || match.status() == GameStatus::draw ? Json(seat_name(winner)) : Json()},
        {"moves", winner ? Json(match.moves_of(*winner)) : Json()},
        {"places", list_of(seats, [&](int seat) { return json_of(match.place(seat)); })},
        {"names", list_of(seats, [&](int seat) { return name_of(match, seat); })},
        {"colours", list_of(seats, colour)}};
}

Json turns_of(const Match& match) {
    Json seats = Json::array();
    for (const Ply& ply : match.plies()) {
        if (ply.acceleration) seats.push_back(ply.seat);
    }
    return seats;
}

Json about(const Origin& origin, const Layout& layout, const std::vector<Finding>& more) {
    std::vector<Finding> findings = origin.findings;
    findings.insert(findings.end(), more.begin(), more.end());
    return {{"name", layout.name},
            {"format", or_null(origin.format)},
            {"rules", json_of(layout.rules)},
            {"findings", json_of(findings)},
            {"cell_size", json_of(origin.cell_size)}};
}

Json status_of(std::optional<Limit> limit, std::string_view otherwise) {
    return limit ? failure(*limit, LimitReached(*limit).what()) : Json{{"status", otherwise}};
}

Json reply(const Answer& answer, std::string_view status, Json keys) {
    return merged(merged(status_of(answer.limit, status), std::move(keys)),
                  about(*answer.track, answer.track->track, answer.findings));
}

Json failure(std::string_view cause, std::string_view message) {
    return {{"status", "error"}, {"message", message}, {"cause", cause}};
}

Json failure(Limit limit, std::string_view message) {
    return {{"status", "limit"}, {"message", message}, {"limit", to_string(limit)}};
}

Json json_of(const InputError& fault) {
    return merged(failure("input", fault.what()),
                  {{"file", fault.file()}, {"findings", json_of(fault.findings())}});
}

Json json_of(const RequestError& fault) {
    const std::string& option = fault.option();
    return merged(failure("request", option + (option.empty() ? "" : ": ") + fault.what()),
                  {{"cures", list_of(fault.cures(), json_of_cure)}});
}

Json failure_in_hand() try { throw; } catch (const RequestError& fault) {
    return json_of(fault);
} catch (const InputError& fault) {
    return json_of(fault);
} catch (const LimitReached& reached) {
    return status_of(reached.limit());
} catch (const std::bad_alloc&) {
    return status_of(Limit::memory);
} catch (const std::exception& fault) {
    return failure("own", fault.what());
}

}  // namespace racetrack
