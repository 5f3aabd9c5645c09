#pragma once

#include <imgui.h>

#include <cstdint>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

// Every call that differs between Dear ImGui 1.86 and 1.92.

namespace triscope {

/// Whether ImGui loads glyphs and uploads its atlas by itself, as it needs them.
constexpr bool imgui_manages_fonts = IMGUI_VERSION_NUM >= 19200;

/// Always pair it with `end_child`.
inline bool begin_child(const char* id, ImVec2 size = {0, 0}, bool padded = false,
                        ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
    return ImGui::BeginChild(id, size, false,
                             flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

inline void end_child() { ImGui::EndChild(); }

/// A pointer before 1.91.4 and an integer since, which only this cast covers.
inline ImTextureID texture_id(uint32_t name) { return (ImTextureID)(intptr_t)name; }

/// At `factor` times the size it was loaded at.
inline void push_font(ImFont* font, float factor) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize * factor);
#else
    font->Scale = factor;
    ImGui::PushFont(font);
#endif
}

inline void feed_mouse_position(ImVec2 position) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
#else
    ImGui::GetIO().MousePos = position;
#endif
}

inline void feed_mouse_button(int button, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseButtonEvent(button, down);
#else
    ImGui::GetIO().MouseDown[button] = down;
#endif
}

inline void feed_wheel(ImVec2 steps) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseWheelEvent(steps.x, steps.y);
#else
    ImGui::GetIO().MouseWheelH += steps.x;
    ImGui::GetIO().MouseWheel += steps.y;
#endif
}

inline void feed_key(ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(key, down);
#else
    ImGui::GetIO().KeysDown[key] = down;
#endif
}

inline void feed_modifiers(bool ctrl, bool shift) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
#elif IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(ImGuiKey_ModCtrl, ctrl);
    ImGui::GetIO().AddKeyEvent(ImGuiKey_ModShift, shift);
#else
    ImGui::GetIO().KeyCtrl = ctrl;
    ImGui::GetIO().KeyShift = shift;
#endif
}

/// Makes ImGui take what is fed to it in the next frame, with keys named by ImGuiKey.
inline void prepare_for_feeding() {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#else
    for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
#endif
}

template <const char* (*Get)(), void (*Set)(const char*)>
void use_clipboard() {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return Get(); };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* t) {
        Set(t);
    };
#else
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return Get(); };
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { Set(text); };
#endif
}

/// The size of the first font, which since 1.92 is part of the style.
inline void set_body_size([[maybe_unused]] float pixels) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = pixels;
#endif
}

/// Call between frames, once the atlas has its fonts.
inline void finish_fonts() {
#if IMGUI_VERSION_NUM >= 19200
    if (!ImGui::GetIO().BackendRendererName)
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    ImGui::GetIO().Fonts->Build();
#endif
}

/// Gives the OpenGL back end a rebuilt atlas, for a frame that was laid out before it had it.
inline void upload_fonts([[maybe_unused]] ImDrawData& data) {
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    for (int i = 0; i < data.CmdListsCount; ++i)
        for (ImDrawCmd& command : data.CmdLists[i]->CmdBuffer)
            if (!command.TextureId) command.TextureId = ImGui::GetIO().Fonts->TexID;
#endif
}

}  // namespace triscope
