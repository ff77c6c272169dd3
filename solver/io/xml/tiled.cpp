// The maps of the editor Tiled: layers of tile numbers, which a legend explains.
#include <fmt/core.h>

#include <climits>

#include "solver/io/legend/grids.hpp"
#include "solver/io/xml/formats.hpp"
#include "solver/io/xml/xml.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

/// The four bits above these flip or turn a tile.
constexpr std::int64_t tile_bits = 0x0FFF'FFFF;

/// Lays a layer's tiles over those below it. Tile 0 is none.
void lay_tiles(const XmlDocument& map, pugi::xml_node layer, std::vector<std::int64_t>& tiles) {
    const pugi::xml_node data = layer.child("data");
    if (std::string_view(data.attribute("encoding").value()) != "csv" ||
        !data.child("chunk").empty()) {
        map.fail(
            layer, "bad-layer",
            "this layer is not plain CSV; in Tiled's map properties, set the tile layer format "
            "to CSV and switch Infinite off");
    }
    const auto cells = split(data.child_value(), ',');
    const auto area = static_cast<std::uint64_t>(map.root().attribute("width").as_uint()) *
                      map.root().attribute("height").as_uint();
    if (cells.size() != area) {
        map.fail(layer, "wrong-size",
                 fmt::format("the map's width and height make {} tiles, but this layer has {}; "
                             "save the map again",
                             area, cells.size()));
    }
    tiles.resize(area);
    for (std::size_t i = 0; i < area; ++i) {
        const auto tile = to_number<std::int64_t>(cells[i]);
        if (!tile || *tile < 0) {
            map.fail(layer, "bad-layer",
                     fmt::format("{} is no tile's number; save the map again",
                                 in_quotes(trim(cells[i]))));
        }
        if (*tile != 0) tiles[i] = *tile & tile_bits;
    }
}

struct TileLayer {
    pugi::xml_node node;
    Spot offset;  ///< In pixels, with that of its groups.
};

/// The visible layers, from the bottom up. Groups may nest, so they are walked without recursion.
struct TileLayers : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        if (depth() <= hidden_depth)
            hidden_depth = node.attribute("visible").as_bool(true) ? INT_MAX : depth();
        offsets.resize(depth() + 1);
        offsets.push_back(offsets.back() + Spot{node.attribute("offsetx").as_double(),
                                                node.attribute("offsety").as_double()});
        if (hidden_depth == INT_MAX && std::string_view(node.name()) == "layer")
            found.push_back({node, offsets.back()});
        return true;
    }

    int hidden_depth = INT_MAX;
    std::vector<Spot> offsets;  ///< Of the map, and of each element down to the current one.
    std::vector<TileLayer> found;
};

/// An offset of less than half a tile leaves each tile over its own cell.
void warn_of_offset(const XmlDocument& map, const std::vector<TileLayer>& layers, Draft& draft) {
    const auto shifted = std::ranges::find_if(layers, [&](const TileLayer& layer) {
        const Spot shift = layer.offset - layers.front().offset;
        return 2 * std::abs(shift.x) >= map.root().attribute("tilewidth").as_double(1) ||
               2 * std::abs(shift.y) >= map.root().attribute("tileheight").as_double(1);
    });
    if (shifted == layers.end()) return;
    draft.report({"layer-offset", Severity::warning,
                  "this layer is offset from the bottom one, but is read as if it were not; in "
                  "Tiled, set the offsets to 0 and move the tiles",
                  std::nullopt, map.place_of(shifted->node)});
}

}  // namespace

void read_tiled(const Text& text, const LoadOptions& options, Draft& draft) {
    const XmlDocument map(text, "map");
    TileLayers layers;
    map.root().traverse(layers);
    if (layers.found.empty())
        map.fail(map.root(), "no-grid",
                 "the map has no visible tile layer; paint the track on one");
    if (std::string_view(map.root().attribute("orientation").as_string("orthogonal")) !=
        "orthogonal")
        map.fail(map.root(), "bad-layer", "the tiles are no squares; make the map orthogonal");
    std::vector<std::int64_t> tiles;
    for (const TileLayer& layer : layers.found) lay_tiles(map, layer.node, tiles);
    warn_of_offset(map, layers.found, draft);

    SymbolGrid symbols(text.file());
    const std::size_t width = map.root().attribute("width").as_uint();
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (i % width == 0) symbols.begin_row();
        symbols.add(symbols.index_of(std::to_string(tiles[i])));
    }
    if (layers.found.size() > 1) {
        symbols.findings.push_back(
            {"several-grids", Severity::note,
             "of the map's visible layers, the top tile counts in each cell"});
    }
    read_symbols(symbols, legend_in(options, text.file()), draft);
}

}  // namespace racetrack
