// libFuzzer's entry: SUNFIELD_FUZZ names the parser to try. Without it, this lists them.
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "fuzz/targets.h"

namespace {

const sunfield::test::FuzzTarget* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, concurrency-mt-unsafe): libFuzzer's names, called before any
// thread.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
    const char* name = std::getenv("SUNFIELD_FUZZ");
    for (const auto& target : sunfield::test::fuzz_targets()) {
        if (name == nullptr) {
            fmt::print("{}\n", target.name);
        } else if (target.name == name) {
            chosen = &target;
        }
    }
    if (chosen == nullptr) {
        std::exit(name == nullptr ? 0 : 2);
    }
    const std::filesystem::path corpus = "corpus/" + chosen->name;
    std::filesystem::create_directories(corpus);
    for (std::size_t i = 0; i < chosen->seeds.size(); ++i) {
        std::ofstream(corpus / fmt::format("seed-{}", i), std::ios::binary) << chosen->seeds[i];
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    static_cast<void>(chosen->accepts({bytes, bytes + count}, chosen->name + "-input"));
    return 0;
}
// NOLINTEND(readability-identifier-naming, concurrency-mt-unsafe)
