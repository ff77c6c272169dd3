#include <stb/stb_image_write.h>

#include <new>

#include "solver/vision/image/image.hpp"

namespace racetrack {

std::string encode_jpeg(const Image& image) {
    constexpr int quality = 88;
    std::string bytes;
    const auto append = [](void* text, void* data, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), count);
    };
    if (stbi_write_jpg_to_func(append, &bytes, image.width, image.height, 3, image.rgb.data(),
                               quality) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

}  // namespace racetrack
