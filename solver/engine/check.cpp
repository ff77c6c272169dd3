// What is wrong or weak in a track.
#include "solver/draw/palette.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

Json json_of_summary(const TrackSummary& summary) {
    constexpr std::array reasons{"one-start", "many-starts", "not-asked", "limit"};
    const auto in_tenths = [](double number) { return std::round(number * 10) / 10; };
    const auto of_bend = [](const Bend& bend) {
        return merged(json_of(bend.at), {{"degrees", bend.degrees}, {"sharp", bend.is_sharp}});
    };
    Json json{
        {"moves", summary.moves()},
        {"length", in_tenths(summary.length)},
        {"top_speed", in_tenths(summary.top_speed)},
        {"narrowest", nullptr},
        {"bends", list_of(summary.bends, of_bend)},
        {"duel", nullptr},
        {"no_duel", summary.no_duel ? Json(reasons[static_cast<int>(*summary.no_duel)]) : Json()},
        {"path", json_of(summary.line)}};
    if (const auto& neck = summary.narrowest) {
        json["narrowest"] = {
            {"x", to_squares(neck->at.x)}, {"y", to_squares(neck->at.y)}, {"cars", neck->lanes}};
    }
    if (const auto& race = summary.race) {
        // What reads "duel" may count on its moves.
        json[race->assessment.proved() ? "duel" : "duel_winner"] =
            merged(json_of(race->assessment),
                   {{"first", json_of(race->first)}, {"second", json_of(race->second)}});
    }
    return json;
}

}  // namespace

void CheckRequest::declare(Options& options) {
    options.add("cars", cars, types::whole(1, CheckOptions::most_cars),
                "How many cars need room side by side");
    options.add("no-duel", no_duel, types::on_off(), "Do not try to prove who wins with two cars");
}

CheckResult Engine::run(const CheckRequest& request, const Control& control) const {
    constexpr std::size_t duel_bytes = std::size_t{48} << 20;
    if (request.cars < 1 || request.cars > CheckOptions::most_cars) {
        throw RequestError(fmt::format("cars must be from 1 to {}", CheckOptions::most_cars));
    }
    SearchContext context = control.context();
    CheckReport report =
        check(request.track->draft, {request.cars, request.no_duel ? 0 : duel_bytes}, context);
    return {request.track, std::move(report), stats_of("sweep", context)};
}

Json json_of(const CheckResult& result) {
    const Draft& draft = result.track->draft;
    const CheckReport& report = result.report;
    Json json = merged(
        {{"file", draft.file}, {"valid", json_of(report.is_valid())}, {"readable", draft.readable}},
        about(*result.track, draft.layout));
    return merged(std::move(json),
                  {{"rules", draft.format.empty() ? Json() : json_of(draft.layout.rules)},
                   {"findings", json_of(report.findings)},
                   {"limit", report.limit ? Json(to_string(*report.limit)) : Json()},
                   {"summary", report.summary ? json_of_summary(*report.summary) : Json()}});
}

std::string headline(const CheckResult& result) {
    if (!result.track->draft.readable) return "cannot be read";
    const auto count = [&](Severity severity) {
        return std::ranges::count(result.report.findings, severity, &Finding::severity);
    };
    const std::optional<bool> valid = result.report.is_valid();
    std::string text = !valid ? "undecided" : "valid";
    if (valid == false) text = "not valid, " + counted(count(Severity::error), "error");
    const auto warnings = count(Severity::warning);
    return warnings > 0 ? text + ", " + counted(warnings, "warning") : text;
}

draw::Scene scene_of(const CheckResult& result, const PrintedOn& paper) {
    const Draft& draft = result.track->draft;
    const auto& summary = result.report.summary;
    const Path line = summary ? summary->line : Path{};
    draw::Sheet sheet = sheet_of(draft, line, {paper, result.track->underlay});
    draw::draw_line(sheet, line,
                    {.colour = draw::palette::speed(0), .name = "best line", .thin = true});
    draw::draw_findings(sheet, result.report.findings);
    const std::string optimum =
        summary ? " · " + counted(summary->moves(), "move") + " at best" : "";
    return captioned(std::move(sheet), *result.track, headline(result) + optimum);
}

}  // namespace racetrack
