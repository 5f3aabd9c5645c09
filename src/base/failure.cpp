#include "base/failure.h"

#include <new>
#include <string_view>
#include <system_error>

namespace triscope {
namespace {

/// std::thread throws only the code, and oneTBB only a text.
bool is_thread_refusal(const std::exception& error) {
    if (const auto* system = dynamic_cast<const std::system_error*>(&error))
        return system->code() == std::errc::resource_unavailable_try_again;
    return std::string_view(error.what()).starts_with("pthread_create has failed");
}

}  // namespace

const char* failure_text(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error)) return "there is not enough memory";
    if (is_thread_refusal(error))
        return "cannot start a thread: there is not enough memory, or too many are running "
               "(--threads 1 uses fewer)";
    return error.what();
}

}  // namespace triscope
