// Turning a photo upright, as its camera noted.
#include <libexif/exif-data.h>

#include <array>
#include <memory>

#include "solver/vision/image/codecs.hpp"
#include "solver/vision/raster.hpp"

namespace racetrack {
namespace {

/// From 1 to 8, as EXIF counts.
int orientation_of(std::string_view exif) {
    const std::string block = std::string("Exif\0\0", 6).append(exif);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                                static_cast<unsigned>(block.size())),
        exif_data_unref);
    if (!data) return 1;
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

}  // namespace

Image upright(Image image, std::string_view exif) {
    const int orientation = exif.empty() ? 1 : orientation_of(exif);
    if (orientation >= 5) {
        Image turned{image.height, image.width, std::vector<std::uint8_t>(image.rgb.size())};
        cv::transpose(picture::view_of(image), picture::view_of(turned));
        image = std::move(turned);
    }
    constexpr std::array flips{1, -1, 0};  // Left to right, both ways, and top to bottom.
    if (const int mirror = (orientation - 1) % 4; mirror > 0)
        cv::flip(picture::view_of(image), picture::view_of(image), flips[mirror - 1]);
    return image;
}

}  // namespace racetrack
