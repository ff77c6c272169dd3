// What a front end needs to take text apart, and to put results into words.
#pragma once

#include "solver/draw/text_picture.hpp"
#include "solver/track/printable.hpp"
#include "solver/track/strings.hpp"
#include "solver/track/wording.hpp"
