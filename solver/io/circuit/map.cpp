#include "solver/io/circuit/map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/io/circuit/circuit.hpp"
#include "solver/io/circuit/lap.hpp"
#include "solver/track/limits.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/wording.hpp"

namespace racetrack::circuit {
namespace {

constexpr double default_road_width = 12;
constexpr double widest_road = 1000;
/// Each end is compared with all others.
constexpr std::size_t most_lines = 2000;
constexpr std::size_t most_listed = 50;
/// Ends this many metres apart are the same point.
constexpr double hair = 0.05;
/// Of a line's length, the most that a straight may add.
constexpr double bridged_share = 0.1;

/// Lines end to end.
struct Chain {
    struct Link {
        const MapLine* line = nullptr;
        bool is_reversed = false;
    };
    std::vector<Link> links;
    /// Empty unless the lines agree.
    std::string name;
    std::vector<Spot> positions;
    /// The widest between two lines, in metres.
    double gap = 0;
    bool is_closed = false;
    /// At its end, it could go on along several others.
    bool forks = false;

    Trace trace() const {
        Trace points;
        for (const Spot position : positions) points.push_back(project(position, positions[0]));
        return points;
    }
    SourcePlace place_of_end() const {
        const auto [line, is_reversed] = links.back();
        return line->place_of(is_reversed ? 0 : line->positions.size() - 1);
    }
    void reverse() {
        std::ranges::reverse(positions);
        std::ranges::reverse(links);
        for (Link& link : links) link.is_reversed = !link.is_reversed;
    }
    void append(const Chain& next, double width) {
        const double apart = std::abs(project(next.positions.front(), positions.back()));
        gap = std::max({gap, next.gap, apart});
        // Ends that overlap a little would make a spike.
        if (apart <= width) positions.pop_back();
        positions.insert(positions.end(), next.positions.begin(), next.positions.end());
        links.insert(links.end(), next.links.begin(), next.links.end());
        if (name != next.name) name.clear();
    }
};

/// One for each line, or for the lines of one recording.
std::vector<Chain> chains_of(const std::vector<MapLine>& lines, double width) {
    std::vector<Chain> chains;
    double length = 0;
    for (const MapLine& line : lines) {
        if (line.positions.empty()) continue;
        Chain chain{{{&line}}, tidy_name(line.name), line.positions};
        const double own = length_of(chain.trace());
        if (line.is_resumed &&
            std::abs(project(line.positions[0], chains.back().positions.back())) <=
                std::max(width, bridged_share * (length + own))) {
            chains.back().append(chain, width);
            length += own;
        } else {
            chains.push_back(std::move(chain));
            length = own;
        }
    }
    std::erase_if(chains, [](const Chain& chain) { return chain.positions.size() < 2; });
    for (Chain& chain : chains) {
        chain.is_closed = std::abs(project(chain.positions.back(), chain.positions[0])) <= hair;
    }
    std::erase_if(chains, [](const Chain& chain) { return length_of(chain.trace()) <= hair; });
    return chains;
}

constexpr int no_end = -1;
constexpr int several_ends = -2;

/// For each end, 2i and 2i + 1 of chain i, the end that is clearly the nearest within `width`.
std::vector<int> nearest_ends(const std::vector<Chain>& chains, double width, bool by_name) {
    const auto at = [&](int end) {
        return end % 2 == 0 ? chains[end / 2].positions.front() : chains[end / 2].positions.back();
    };
    std::vector<int> nearest(2 * chains.size(), no_end);
    for (int end = 0; end < std::ssize(nearest); ++end) {
        const Chain& own = chains[end / 2];
        double least = INFINITY;
        double second = INFINITY;
        for (int other = 0; other < std::ssize(nearest) && !own.is_closed; ++other) {
            const Chain& chain = chains[other / 2];
            // A degree of latitude is over 100 km.
            if (other == end || chain.is_closed || std::abs(at(other).y - at(end).y) * 1e5 > width)
                continue;
            const double apart = std::abs(project(at(other), at(end)));
            if (apart > width || (by_name && chain.name != own.name)) continue;
            // The ends of a short piece are near each other, and yet it is no loop.
            if (&chain == &own && 4 * apart > length_of(own.trace())) continue;
            second = std::min(second, std::max(least, apart));
            if (apart < least) nearest[end] = other;
            least = std::min(least, apart);
        }
        if (nearest[end] != no_end && second <= 1.5 * least + hair) nearest[end] = several_ends;
    }
    return nearest;
}

/// Joins ends that are each other's nearest. The earliest line of a chain keeps its direction, and
/// begins it if it is a ring.
std::vector<Chain> joined(std::vector<Chain> chains, double width, bool by_name) {
    const std::vector<int> nearest = nearest_ends(chains, width, by_name);
    const auto partner = [&](int end) {
        return nearest[end] >= 0 && nearest[nearest[end]] == end ? nearest[end] : no_end;
    };
    std::vector<Chain> result;
    std::vector<bool> is_taken(chains.size());
    for (int first = 0; first < std::ssize(chains); ++first) {
        if (is_taken[first]) continue;
        is_taken[first] = true;
        Chain chain = std::move(chains[first]);
        chain.forks = false;
        for (int end : {2 * first + 1, 2 * first}) {
            for (; partner(end) != no_end && !is_taken[partner(end) / 2]; end = partner(end) ^ 1) {
                Chain& next = chains[partner(end) / 2];
                is_taken[partner(end) / 2] = true;
                if (partner(end) % 2 == 1) next.reverse();
                chain.append(next, width);
            }
            chain.forks |= nearest[end] == several_ends;
            chain.reverse();
        }
        chain.is_closed = chain.is_closed || first_lap(chain.trace(), width);
        result.push_back(std::move(chain));
    }
    return result;
}

/// `1 "Club" (2,310 m), 2 (812 m)`
std::string listed(const std::vector<Chain>& circuits) {
    std::vector<std::string> items;
    for (const Chain& chain : circuits) {
        if (items.size() == most_listed) return fmt::format("{} and more", fmt::join(items, ", "));
        items.push_back(fmt::format("{}{} ({} m)", items.size() + 1,
                                    chain.name.empty() ? "" : " " + in_quotes(chain.name),
                                    grouped(fmt::format("{:.0f}", length_of(chain.trace())))));
    }
    return fmt::to_string(fmt::join(items, ", "));
}

/// By name, else by number, else by a part of the name.
std::vector<Chain> called(const std::string& name, const std::vector<Chain>& chains) {
    std::array<std::vector<Chain>, 3> found;
    const std::string wanted = lower_case(name);
    const std::optional<int> number = to_number<int>(name);
    for (int i = 0; i < std::ssize(chains); ++i) {
        const std::string own = lower_case(chains[i].name);
        if (own == wanted) found[0].push_back(chains[i]);
        if (number == i + 1) found[1].push_back(chains[i]);
        if (!number && own.find(wanted) != std::string::npos) found[2].push_back(chains[i]);
    }
    return found[!found[0].empty() ? 0 : number ? 1 : 2];
}

[[noreturn]] void fail_as_open(const Chain& chain, const Text& text) {
    const double gap = std::abs(chain.trace().back());
    text.fail("open-circuit",
              chain.forks
                  ? "the lines fork, so the lap could go several ways; remove those that are no "
                    "part of it, such as the pit lane, or give the lap's own lines one name"
                  : fmt::format("the line ends {:.0f} m from where it began; give one whole lap, "
                                "or to close it, repeat its first position at the end",
                                gap),
              chain.place_of_end());
}

Chain choose(const std::vector<Chain>& chains, const std::optional<std::string>& name,
             const Text& text, Draft& draft) {
    std::vector<Chain> circuits;
    std::vector<Chain> others;
    for (const Chain& chain : chains) {
        const Trace trace = chain.trace();
        const bool nearly_closes =
            !chain.forks && std::abs(trace.back()) <= bridged_share * length_of(trace);
        (chain.is_closed || nearly_closes ? circuits : others).push_back(chain);
    }
    if (circuits.empty()) {
        fail_as_open(std::ranges::max(others, {}, [](auto& c) { return length_of(c.trace()); }),
                     text);
    }
    const std::vector<Chain> chosen = name ? called(*name, circuits) : circuits;
    if (chosen.size() == 1) {
        if (name || others.empty()) return chosen.front();
        draft.report({"lines-ignored", Severity::warning,
                      fmt::format("ignored {} that no circuit uses, such as the one that ends "
                                  "here, and took {}",
                                  counted(others.size(), "line"), listed(chosen).substr(2)),
                      std::nullopt, others.front().place_of_end()});
        return chosen.front();
    }
    if (chosen.empty()) {
        for (const Chain& chain : others) {
            if (lower_case(chain.name) == lower_case(name.value_or(""))) fail_as_open(chain, text);
        }
    }
    const std::string fault =
        !name ? "the file has " + counted(circuits.size(), "circuit")
              : fmt::format("{} fits {}", in_quotes(*name), counted(chosen.size(), "circuit"));
    text.fail(chosen.empty() ? "no-circuit" : "several-circuits",
              fmt::format("{}; choose by name or number from {}", fault, listed(circuits)), {},
              {{"circuit"}});
}

/// The first lap, and a finding for each guess on the way.
Trace lap_of(const Chain& chain, double width, Draft& draft) {
    const auto reversed = std::ranges::count(chain.links, true, &Chain::Link::is_reversed);
    if (chain.links.size() > 1) {
        const std::string turned =
            reversed > 0 ? fmt::format(", {} of them turned round", reversed) : "";
        draft.report({"pieces-joined", reversed > 0 ? Severity::warning : Severity::note,
                      fmt::format("joined {} pieces{}; the first gives the start and the direction",
                                  chain.links.size(), turned)});
    }
    Trace trace = chain.trace();
    const double length = length_of(trace);
    const std::optional<std::size_t> points = first_lap(trace, width);
    if (points) trace.resize(*points);
    const double rest = length - length_of(trace) - std::abs(trace.back());
    if (points && rest > 2 * width) {
        draft.report({"first-lap",
                      rest > bridged_share * length ? Severity::warning : Severity::note,
                      fmt::format("the line goes on for {:.0f} m after its first lap, and only "
                                  "that lap is used",
                                  rest)});
    }
    if (const double gap = std::max(chain.gap, points ? 0 : std::abs(trace.back())); gap > width) {
        draft.report({"open-circuit", Severity::warning,
                      fmt::format("the line has a gap of {:.0f} m, which a straight now bridges; "
                                  "check that the file is complete",
                                  gap)});
    }
    if (chain.links.front().line->is_recorded && thin_scatter(trace, width)) {
        draft.report(
            {"scatter", Severity::note,
             fmt::format("the recorded points scatter, so one is kept every {:g} m", width)});
    }
    return trace;
}

}  // namespace

void Map::check_room(std::size_t positions) const {
    if (lines_.size() < most_lines && positions_ + positions <= limits::wall_points) return;
    text_.fail("too-large", fmt::format("the limits are {} lines and {} positions; keep only the "
                                        "circuit, or simplify it",
                                        most_lines, limits::wall_points));
}

void Map::add(MapLine line) {
    check_room(line.positions.size());
    positions_ += line.positions.size();
    lines_.push_back(std::move(line));
}

void Map::build(Draft& draft) const {
    const double width = options_.width.value_or(default_road_width);
    if (std::isnan(width) || width <= 0 || width > widest_road) {
        text_.fail("bad-value",
                   fmt::format("the road's width must be above 0 and up to {} metres", widest_road),
                   {}, {{"width"}});
    }
    std::vector<Chain> chains = chains_of(lines_, width);
    // Layouts that share a stretch are told apart by name, but pieces may be named after corners.
    for (const bool by_name : {true, false}) chains = joined(std::move(chains), width, by_name);

    CentreLine centre;
    if (!chains.empty()) {
        const Chain chain = choose(chains, options_.circuit, text_, draft);
        draft.layout.name = chain.name;
        for (const Place point : lap_of(chain, width, draft))
            centre.push_back({point.real(), point.imag(), width / 2, width / 2});
    }
    circuit::build(centre, options_.cell_size, draft);
}

}  // namespace racetrack::circuit
