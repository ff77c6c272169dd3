// What the symbols of a grid mean: as a legend says, as is plain, or as the user may confirm.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/io/legend/grids.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack {
namespace {

bool suggests_start(const Symbol& symbol) {
    return is_among(lower_case(symbol.name), "s p start");
}

bool suggests_finish(const Symbol& symbol) {
    return is_among(lower_case(symbol.name), "f g e finish goal end");
}

/// 1 for a symbol that authors use for wall, -1 for one that they use for road, else 0.
int solidity(const Symbol& symbol) {
    if (is_among(lower_case(symbol.name), "# x w % @ █ ■ wall")) return 1;
    return is_among(lower_case(symbol.name), "space . - _ · road track") ? -1 : 0;
}

/// Gives each symbol without a role the likeliest one. `census` has the commonest first.
void guess_roles(std::vector<Symbol>& census) {
    const auto give = [&](std::string_view role, const auto& fits) {
        if (std::ranges::count(census, role, &Symbol::role) > 0) return;
        // From the rarest on for a start or a finish, which are small.
        const auto is_free = [&](const Symbol& s) { return s.role.empty() && fits(s); };
        if (const auto found = std::find_if(census.rbegin(), census.rend(), is_free);
            found != census.rend())
            found->role = role;
    };
    give("start", suggests_start);
    give("finish", suggests_finish);

    // In 41 of 44 public files the two commonest symbols are wall and road, and the wall is the
    // commonest on the border.
    std::vector<Symbol*> ground;
    for (Symbol& symbol : census) {
        if (symbol.role.empty() &&
            (ground.size() < 2 || symbol.on_border > ground[0]->on_border + ground[1]->on_border))
            ground.push_back(&symbol);
    }
    std::ranges::stable_sort(ground, std::greater(),
                             [](Symbol* s) { return std::pair(solidity(*s), s->on_border); });
    if (ground.size() > 2)
        std::ranges::stable_sort(ground.begin() + 1, ground.end(), std::greater(), &Symbol::cells);
    for (const Symbol* symbol : ground) {
        const auto is_it = [&](const Symbol& other) { return &other == symbol; };
        if (solidity(*symbol) >= 0) give("wall", is_it);
        give("road", is_it);
    }

    const bool has_digit_ground = !census.empty() && to_number<double>(census.front().name);
    for (Symbol& symbol : census) {
        const bool is_digit = is_among(symbol.name, "1 2 3 4 5 6 7 8 9") && !has_digit_ground;
        if (symbol.role.empty() && is_digit)
            symbol.role = symbol.on_border == symbol.cells ? "wall" : "checkpoint";
    }
    for (const char* role : {"start", "finish"}) give(role, [](const Symbol&) { return true; });
    for (Symbol& symbol : census) {
        if (symbol.role.empty()) symbol.role = solidity(symbol) > 0 ? "wall" : "road";
    }
}

/// `known` orders its checkpoints, and keeps its heading.
std::string legend_of(std::vector<Symbol> symbols, const Legend& known) {
    const auto order = [&](const Symbol& symbol) {
        const Mark mark = known.mark_of(symbol.name).value_or(Mark{Cell::checkpoint_9});
        return std::pair(mark.cell, symbol.name);
    };
    std::ranges::sort(symbols, {}, order);
    std::vector<std::string> parts;
    parts.reserve(symbols.size());
    for (const Symbol& symbol : symbols) parts.push_back(symbol.role + "=" + symbol.name);
    std::string roles = fmt::format("{}", fmt::join(parts, ","));
    const std::string given = known.spelled();
    if (const std::size_t at = given.find(",heading="); at != std::string::npos)
        roles += given.substr(at);
    return Legend(roles).spelled();
}

bool starts_beside_road(const Layout& layout) {
    Grid others = *layout.grid();
    for (const Vec start : layout.starts) others.set(start, Cell::wall);
    bool is_found = false;
    for (const Vec start : layout.starts) {
        for_each_node(Box{start, start}.grown(1),
                      [&](Vec near) { is_found |= others.at(near) != Cell::wall; });
    }
    return is_found;
}

/// Why wall and road could be the other way round, or nothing.
std::string_view doubt_about_wall(const Draft& draft) {
    const std::vector<Symbol>& symbols = draft.symbols;
    if (!starts_beside_road(draft.layout)) return "no road touches the start";
    const auto wall = std::ranges::find(symbols, "wall", &Symbol::role);
    const auto road = std::ranges::find(symbols, "road", &Symbol::role);
    if (wall->on_border < road->on_border) return "the border is mostly road";
    const bool is_usual = solidity(*wall) > solidity(*road);
    return is_usual || wall->on_border > 9 * road->on_border ? "" : "both lie on the border";
}

void read_plainly(const SymbolGrid& symbols, std::vector<Symbol> census, Draft& draft) {
    const Cure cure = offer_legend(std::move(census), {}, draft);
    const Legend legend(cure.value);
    lay_out(symbols, legend, draft);
    const std::string_view doubt = doubt_about_wall(draft);
    Finding told{"legend-guessed", Severity::note, "the grid is read with " + legend.summary()};
    if (!doubt.empty()) {
        told.severity = Severity::warning;
        told.message += fmt::format(", though {}; if that is wrong, correct the legend", doubt);
        told.cures = {cure};
    }
    draft.report(std::move(told));
}

}  // namespace

bool is_plain(const std::vector<Symbol>& census) {
    const auto is_ground = [](const Symbol& symbol) { return solidity(symbol) < 0; };
    return census.size() == 4 && std::ranges::count_if(census, suggests_start) == 1 &&
           std::ranges::count_if(census, suggests_finish) == 1 &&
           std::ranges::count_if(census, is_ground) < 2;
}

Cure offer_legend(std::vector<Symbol> census, const Legend& known, Draft& draft) {
    if (census.empty() || census.size() > most_offered) return {"legend"};
    bool has_checkpoints = false;
    for (Symbol& symbol : census) {
        if (const auto mark = known.mark_of(symbol.name)) symbol.role = role_of(*mark);
        has_checkpoints |= symbol.role == "checkpoint";
    }
    const std::vector<Symbol> given = census;
    guess_roles(census);
    // A grid has nine checkpoints at most, so none are added to those that the user named.
    for (std::size_t i = 0; has_checkpoints && i < census.size(); ++i) {
        if (given[i].role.empty() && census[i].role == "checkpoint") census[i].role = "road";
    }
    draft.symbols = std::move(census);
    return {"legend", legend_of(draft.symbols, known)};
}

std::string list_symbols(const std::vector<Symbol>& symbols) {
    constexpr std::size_t most = 12;
    std::vector<std::string> listed;
    for (const Symbol& symbol : std::span(symbols).first(std::min(most, symbols.size()))) {
        std::string_view name = symbol.name;
        listed.push_back(fmt::format("{} ({})", take_characters(name, 20),
                                     grouped(std::to_string(symbol.cells))));
    }
    const std::size_t more = symbols.size() - listed.size();
    return fmt::format("{}{}", fmt::join(listed, ", "),
                       more > 0 ? fmt::format(" and {} more", more) : "");
}

std::optional<Legend> legend_in(const LoadOptions& options, const std::string& file) try {
    return options.legend ? std::optional(Legend(*options.legend)) : std::nullopt;
} catch (const RequestError& fault) {
    throw InputError(file, "bad-legend", fmt::format("in the legend, {}", fault.what()),
                     {{"legend"}});
}

void read_symbols(const SymbolGrid& symbols, const std::optional<Legend>& legend, Draft& draft) {
    draft.format = "legend";
    std::vector<Symbol> census = symbols.census();
    if (census.empty()) return draft.give_up("no-grid", "the file has no rows of cells");
    std::vector<Symbol> unknown = census;
    std::erase_if(unknown, [&](const Symbol& s) { return legend && legend->mark_of(s.name); });
    if (unknown.empty() || (!legend && is_plain(census))) {
        for (const Finding& finding : symbols.findings) draft.report(finding);
        if (!legend) return read_plainly(symbols, std::move(census), draft);
        return lay_out_own(symbols, *legend, draft);
    }
    const Cure cure = offer_legend(std::move(census), legend.value_or(Legend()), draft);
    if (!legend) {
        return draft.give_up(
            "needs-legend",
            fmt::format("the grid's symbols are {}; say what each means{}", list_symbols(unknown),
                        cure.value.empty() ? "" : ", and check above all which one is the start"),
            std::nullopt, {cure});
    }
    const Vec first = unknown.front().first;
    draft.give_up(
        "unknown-character",
        fmt::format("the legend has no role for {}, first at {}; add {}", list_symbols(unknown),
                    to_string(first), unknown.size() == 1 ? "it" : "them"),
        symbols.place_of(first), {cure});
}

}  // namespace racetrack
