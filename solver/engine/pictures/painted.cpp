#include "solver/engine/pictures/painted.hpp"

#include <fmt/core.h>

#include <climits>
#include <map>

#include "solver/io/legend/grids.hpp"
#include "solver/track/file_advice.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// Starts and gates are small, so a blend of other colours must not pass for them.
constexpr int near_enough = 32 * 32;

int squared_distance(Rgb one, Rgb other) {
    int sum = 0;
    for (std::size_t i = 0; i < one.size(); ++i) sum += (one[i] - other[i]) * (one[i] - other[i]);
    return sum;
}

struct Paint {
    Rgb colour;
    SymbolGrid::Index symbol;
    /// Of the paints in a square that is not wall, the highest rank counts.
    int rank;
};

std::vector<Paint> paints_of(const Legend& legend, SymbolGrid& symbols, const std::string& file) {
    constexpr std::array<std::string_view, 5> ranks{"wall", "road", "checkpoint", "finish",
                                                    "start"};
    std::vector<Paint> paints;
    for (const auto& [name, mark] : legend.entries()) {
        const auto colour =
            name.starts_with('#') || !to_number<double>(name) ? find_colour(name) : std::nullopt;
        if (!colour) {
            throw InputError(file, "bad-legend",
                             fmt::format("in the legend of a picture, {} is no colour; write one "
                                         "such as #1e90ff, or a name such as white",
                                         in_quotes(name)),
                             {{"legend"}});
        }
        const auto rank = static_cast<int>(std::ranges::find(ranks, role_of(mark)) - ranks.begin());
        paints.push_back({*colour, symbols.index_of(name), rank});
    }
    if (std::ranges::count(paints, 0, &Paint::rank) == 0 ||
        std::ranges::count(paints, 1, &Paint::rank) == 0)
        throw InputError(file, "bad-legend", "the legend of a picture needs a wall and a road",
                         {{"legend"}});
    return paints;
}

const Paint& nearest_paint(const std::vector<Paint>& paints, Rgb colour) {
    return *std::ranges::min_element(paints, {}, [&](const Paint& paint) {
        const int distance = squared_distance(paint.colour, colour);
        return paint.rank > 1 && distance > near_enough ? INT_MAX : distance;
    });
}

/// Those of all pixels or, with `only_flat`, of pixels like their neighbours to the right and
/// below. Nothing if there are more than `most`.
std::vector<std::pair<Rgb, Symbol>> count_colours(const Image& image, bool only_flat,
                                                  std::size_t most) {
    std::map<Rgb, Symbol> colours;
    auto last = colours.end();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Rgb colour = image.at(x, y);
            if (only_flat && (colour != image.at(std::min(x + 1, image.width - 1), y) ||
                              colour != image.at(x, std::min(y + 1, image.height - 1))))
                continue;
            if (last == colours.end() || last->first != colour)
                last = colours.try_emplace(colour).first;
            if (colours.size() > most) return {};
            ++last->second.cells;
            if (x == 0 || y == 0 || x + 1 == image.width || y + 1 == image.height)
                ++last->second.on_border;
        }
    }
    return {colours.begin(), colours.end()};
}

/// Commonest first. A colour takes in the rarer ones near it.
std::vector<Symbol> main_colours(const Image& image) {
    constexpr std::size_t most_listed = 8;
    auto colours = count_colours(image, false, 2 * most_listed);
    if (colours.empty()) colours = count_colours(image, true, 20'000);
    std::ranges::stable_sort(colours, std::greater(),
                             [](auto& entry) { return entry.second.cells; });
    std::vector<Rgb> kept;
    std::vector<Symbol> symbols;
    for (auto& [colour, symbol] : colours) {
        const auto near = std::ranges::find_if(kept, [rgb = colour](Rgb other) {
            return squared_distance(rgb, other) <= near_enough;
        });
        if (near != kept.end()) {
            symbols[near - kept.begin()].cells += symbol.cells;
            symbols[near - kept.begin()].on_border += symbol.on_border;
        } else if (kept.size() < most_listed) {
            symbol.name = fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
            kept.push_back(colour);
            symbols.push_back(std::move(symbol));
        }
    }
    std::ranges::stable_sort(symbols, std::greater(), &Symbol::cells);
    return symbols;
}

}  // namespace

PictureReading read_painted(const Image& image, const std::string& file,
                            const LoadOptions& options) {
    const Legend legend = legend_in(options, file).value_or(Legend());
    SymbolGrid symbols(file);
    const std::vector<Paint> paints = paints_of(legend, symbols, file);
    const double side = options.picture.square_size.value_or(1);
    const auto edge = [&](int squares) {
        return static_cast<int>(std::ceil(squares * side - 1e-9));
    };
    if (edge(1) > std::min(image.width, image.height)) {
        throw InputError(file, "no-grid",
                         "the picture is smaller than one square; choose a smaller size",
                         {{"square-size"}});
    }

    Rgb last_colour = image.at(0, 0);
    const Paint* paint = &nearest_paint(paints, last_colour);
    for (int y = 0; edge(y + 1) <= image.height; ++y) {
        symbols.begin_row();
        for (int x = 0; edge(x + 1) <= image.width; ++x) {
            const Box square{{edge(x), edge(y)}, {edge(x + 1) - 1, edge(y + 1) - 1}};
            std::int64_t walls = 0;
            const Paint* highest = nullptr;
            for_each_node(square, [&](Vec pixel) {
                const Rgb colour = image.at(pixel.x, pixel.y);
                if (std::exchange(last_colour, colour) != colour)
                    paint = &nearest_paint(paints, colour);
                walls += paint->rank == 0 ? 1 : 0;
                if (highest == nullptr || paint->rank > highest->rank) highest = paint;
            });
            symbols.add(highest == nullptr || 2 * walls > square.area() ? SymbolGrid::blank
                                                                        : highest->symbol);
        }
    }
    PictureReading reading{{.file = file, .format = "legend"},
                           Frame(side, {(side - 1) / 2, (side - 1) / 2})};
    lay_out_own(symbols, legend, reading.draft);
    if (const int block = options.picture.square_size ? 1 : block_size(image); block > 1) {
        reading.draft.report({.code = "square-size",
                              .severity = Severity::warning,
                              .message = fmt::format("each pixel is read as a square, though the "
                                                     "picture is made of blocks {} pixels wide",
                                                     block),
                              .cures = {{"square-size", std::to_string(block)}}});
    }
    return reading;
}

void offer_colours(const Image& image, Draft& draft) {
    const auto error = std::ranges::find(draft.findings, Severity::error, &Finding::severity);
    const std::vector<Symbol> colours = main_colours(image);
    if (error == draft.findings.end() || colours.size() < 3) return;
    error->message +=
        ". If it is a painted map, say what its colours mean, and how many pixels make a square";
    if (!error->source)
        error->source = file_advice("the main colours are " + list_symbols(colours));
    error->cures.push_back(offer_legend(colours, {}, draft));
    if (std::ranges::count(error->cures, "square-size", &Cure::option) > 0) return;
    // Without blocks to go by, a size that makes it about a sheet of paper.
    const int block = block_size(image);
    const int side = block > 1 ? block : std::max(std::max(image.width, image.height) / 60, 1);
    error->cures.push_back({"square-size", std::to_string(side)});
}

}  // namespace racetrack
