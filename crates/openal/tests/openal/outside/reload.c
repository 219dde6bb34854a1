/* Loads the library that its argument names, plays a quarter of a second of 500 Hz through an
 * equaliser, and unloads it: ten times over, as a game does that restarts its sound. */

#include <AL/alext.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define LOAD(path) LoadLibraryA(path)
#define FIND(name) GetProcAddress(library, name)
#define UNLOAD() FreeLibrary(library)
#define WAIT(milliseconds) Sleep(milliseconds)
#else
#include <dlfcn.h>
#include <unistd.h>
#define LOAD(path) dlopen(path, RTLD_NOW)
#define FIND(name) dlsym(library, name)
#define UNLOAD() dlclose(library)
#define WAIT(milliseconds) usleep(1000 * milliseconds)
#endif

#define CALL(type, name) ((type)(void *)FIND(#name))

static int play(void *library) {
    static short square[12000];
    ALuint buffer, source, effect, slot;
    ALint state;
    ALCdevice *device = CALL(LPALCOPENDEVICE, alcOpenDevice)(NULL);
    ALCcontext *context = CALL(LPALCCREATECONTEXT, alcCreateContext)(device, NULL);
    if (!context) return 0;
    CALL(LPALCMAKECONTEXTCURRENT, alcMakeContextCurrent)(context);
    for (int at = 0; at < 12000; at++) square[at] = at % 96 < 48 ? 8192 : -8192;
    CALL(LPALGENBUFFERS, alGenBuffers)(1, &buffer);
    CALL(LPALBUFFERDATA, alBufferData)(buffer, AL_FORMAT_MONO16, square, sizeof square, 48000);
    CALL(LPALGENEFFECTS, alGenEffects)(1, &effect);
    CALL(LPALEFFECTI, alEffecti)(effect, AL_EFFECT_TYPE, AL_EFFECT_EQUALIZER);
    CALL(LPALGENAUXILIARYEFFECTSLOTS, alGenAuxiliaryEffectSlots)(1, &slot);
    CALL(LPALAUXILIARYEFFECTSLOTI, alAuxiliaryEffectSloti)(slot, AL_EFFECTSLOT_EFFECT, effect);
    CALL(LPALGENSOURCES, alGenSources)(1, &source);
    CALL(LPALSOURCEI, alSourcei)(source, AL_BUFFER, buffer);
    CALL(LPALSOURCE3I, alSource3i)(source, AL_AUXILIARY_SEND_FILTER, slot, 0, 0);
    CALL(LPALSOURCEPLAY, alSourcePlay)(source);
    do {
        WAIT(150);
        CALL(LPALGETSOURCEI, alGetSourcei)(source, AL_SOURCE_STATE, &state);
    } while (state == AL_PLAYING);
    CALL(LPALCMAKECONTEXTCURRENT, alcMakeContextCurrent)(NULL);
    CALL(LPALCDESTROYCONTEXT, alcDestroyContext)(context);
    return CALL(LPALCCLOSEDEVICE, alcCloseDevice)(device);
}

int main(int count, char **arguments) {
    for (int round = 0; round < 10; round++) {
        void *library = LOAD(arguments[count - 1]);
        if (!library || !play(library)) return 1;
        UNLOAD();
        WAIT(100);
    }
#ifdef _WIN32
    /* Its driver's thread never ends. */
    if (!GetModuleHandleA("openal.dll")) return 2;
#endif
    return 0;
}
