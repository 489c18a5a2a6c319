// A quick run that needs no Clang, and is the same every time. ./run fuzz searches much further.
#include "core/random.h"
#include "fuzz/targets.h"
#include "support/files.h"

namespace sunfield::test {
namespace {

std::string mutated(std::string text, Random& random) {
    constexpr std::array oddities{"nan",  "1e999", "-",   "99999999999999999999", "\"", "[", "}", ",", "\n",
                                  "\xFF", "0",     "null"};
    const auto below = [&](std::size_t end) {
        return static_cast<std::size_t>(random.between(0, static_cast<double>(end)));
    };
    for (std::size_t left = 1 + below(3); left > 0 && !text.empty(); --left) {
        const std::size_t at = below(std::min<std::size_t>(text.size(), 2000));
        switch (below(5)) {
            case 0:
                text[at] = static_cast<char>(below(256));
                break;
            case 1:
                text.replace(at, below(3), oddities.at(below(oddities.size())));
                break;
            case 2:
                text.erase(at, below(8));
                break;
            case 3:
                text.insert(at, text.substr(below(text.size()), below(20)));
                break;
            default:
                text.resize(below(text.size()));
        }
    }
    return text;
}

TEST(Parsers, AcceptOrRefuseWhateverTheyAreGiven) {
    const Scratch scratch;
    for (const FuzzTarget& target : fuzz_targets()) {
        Random random(1);
        for (const std::string& seed : target.seeds) {
            EXPECT_TRUE(target.accepts(seed, scratch / "input")) << target.name << ": " << seed.substr(0, 80);
            for (int round = 0; round < 300; ++round) {
                const std::string text = mutated(seed, random);
                EXPECT_NO_THROW(static_cast<void>(target.accepts(text, scratch / "input")))
                    << target.name << ": " << text.substr(0, 2000);
            }
        }
    }
}

}  // namespace
}  // namespace sunfield::test
