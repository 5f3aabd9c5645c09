#include <cstdint>
#include <cstdlib>

#include "fuzz/any_input.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const triscope::ScratchFolder folder;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (!triscope::gives_answer_or_message(folder, TRISCOPE_FUZZ_PARSER, bytes)) std::abort();
    return 0;
}
