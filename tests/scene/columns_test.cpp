#include "scene/columns.h"

#include <gtest/gtest.h>

namespace sunfield::test {
namespace {

// A damaged grid of width -1 gives the second guess.
TEST(Columns, ComeBackWhateverTheGuess) {
    const Integers values{0, -1, 300, INT64_MAX, INT64_MIN, 7};
    for (const Guess guess : {Guess{2, 3}, Guess{1, SIZE_MAX}}) {
        EXPECT_EQ(unpack_column(pack_column(values, guess), guess), values);
    }
}

}  // namespace
}  // namespace sunfield::test
