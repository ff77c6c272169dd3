// Telling a known format with slips of the pen from a grid in its author's own symbols.
#include <utility>

#include "solver/io/formats/rows.hpp"
#include "solver/io/legend/grids.hpp"

namespace racetrack {
namespace {

std::int64_t count_errors(const Draft& draft, std::string_view codes) {
    return std::ranges::count_if(draft.findings, [&](const Finding& finding) {
        return finding.severity == Severity::error && is_among(finding.code, codes);
    });
}

/// The cells of the commonest symbol that the guessed format has no role for, up to ten or more.
std::int64_t count_strangers(const std::vector<Symbol>& census, const Draft& draft) {
    std::int64_t most = 0;
    for (const Finding& finding : draft.findings) {
        if (finding.code == "unknown-character")
            most = std::max<std::int64_t>(
                most, std::ranges::count(draft.findings, finding.message, &Finding::message));
    }
    for (const Symbol& symbol : census) {
        if (draft.legend.empty() && !native_legend().mark_of(symbol.name) && symbol.name != "tab")
            most = std::max(most, symbol.cells);
    }
    return most;
}

/// Whether the walls lie as a road would: clear of the border, beside every start and finish cell,
/// and leading some way from the one to the other.
bool walls_look_like_road(const Grid& grid, const std::vector<Vec>& starts) {
    constexpr int least_length = 3;
    const auto beside = [](Vec at) {
        return std::array{at + Vec{1, 0}, at + Vec{0, 1}, at - Vec{1, 0}, at - Vec{0, 1}};
    };
    const auto is_wall = [&](Vec at) {
        return grid.bounds().contains(at) && grid.at(at) == Cell::wall;
    };
    const auto touches_wall = [&](Vec at) { return std::ranges::any_of(beside(at), is_wall); };
    bool fits = std::ranges::all_of(starts, touches_wall);
    const Box inside = grid.bounds().grown(-1);
    for (Vec at; fits && at.y < grid.height(); ++at.y) {
        for (at.x = 0; fits && at.x < grid.width(); ++at.x) {
            if (grid.at(at) == Cell::wall) fits = inside.contains(at);
            if (grid.at(at) == Cell::finish) fits = touches_wall(at);
        }
    }
    if (!fits) return false;

    NodeSet seen(grid.bounds());
    std::vector<Vec> edge = starts;
    for (int length = 0; !edge.empty(); ++length) {
        for (const Vec from : std::exchange(edge, {})) {
            for (const Vec to : beside(from)) {
                if (grid.at(to) == Cell::finish) return length >= least_length;
                if (is_wall(to) && seen.insert(to)) edge.push_back(to);
            }
        }
    }
    return false;
}

}  // namespace

void doubt_swapped_ground(Draft& draft) {
    if (draft.has_errors() || !walls_look_like_road(*draft.layout.grid(), draft.layout.starts))
        return;
    draft.report({.code = "doubtful-format",
                  .severity = Severity::warning,
                  .message = "# is read as wall and . as road, though the # lead from the start to "
                             "the finish; if they are the road, give a legend, and if not, choose "
                             "the format",
                  .cures = {{"legend", "wall=.,road=#,start=S,finish=F"}, {"format", "grid"}}});
}

std::optional<SymbolGrid> symbols_behind_faults(const Text& text, Draft& draft) try {
    const bool has_candidate = count_errors(draft, "ambiguous-format night-map stray-digit") > 0;
    // Karopapier's G and P are walls, and other people's goal and player.
    const bool lacks_an_end =
        draft.format == "karopapier" && count_errors(draft, "no-start no-finish") > 0;
    const bool is_misread =
        lacks_an_end || count_errors(draft,
                                     "unknown-character tab-in-grid misplaced-text no-grid "
                                     "wrong-size bad-header needs-legend") > 0;
    if (draft.format == "legend" || draft.format == "tiled" || !(has_candidate || is_misread))
        return std::nullopt;

    SymbolGrid symbols = text_grid(text, std::nullopt);
    const std::vector<Symbol> census = symbols.census();
    const std::int64_t strangers = count_strangers(census, draft);
    const bool is_foreign = symbols.has_separators || count_errors(draft, "needs-legend") > 0 ||
                            strangers > 2 ||
                            (strangers > 0 && count_errors(draft, "no-finish") > 0);
    if (is_plain(census) && (is_foreign || (lacks_an_end && !has_candidate) ||
                             (strangers > 0 && count_errors(draft, "no-start") > 0)))
        return symbols;

    // A table of measurements, such as a centre line, hardly repeats a value, and is narrow.
    const bool repeats = std::int64_t{symbols.width()} * symbols.height() >= 3 * std::ssize(census);
    const bool is_grid = symbols.has_separators ? repeats || symbols.width() > 8
                                                : repeats && census.size() <= most_offered;
    if (is_grid && is_foreign && !has_candidate) return symbols;

    const auto first = std::ranges::find_if(draft.findings, [](const Finding& finding) {
        return finding.code == "unknown-character" || finding.code == "stray-digit" ||
               finding.code == "ambiguous-format";
    });
    if (is_grid && first != draft.findings.end() && draft.symbols.empty())
        first->cures.push_back(offer_legend(census, {}, draft));
    return std::nullopt;
} catch (const InputError&) {
    // Too large for a grid, so the first explanation stands.
    return std::nullopt;
}

}  // namespace racetrack
