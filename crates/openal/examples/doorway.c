/* A tone in the next room, behind a door that opens. Any OpenAL library plays the tone; on
 * Roomtone, the walls, the door and the rooms are heard too.
 *
 *   crates/openal/install ~/roomtone
 *   export PKG_CONFIG_PATH=~/roomtone/lib/pkgconfig LD_LIBRARY_PATH=~/roomtone/lib
 *   cc crates/openal/examples/doorway.c -o doorway $(pkg-config --cflags --libs openal) -lm
 *   ./doorway
 */
#define _POSIX_C_SOURCE 200809L
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/roomtone.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#define LOOK_UP(name) (*(void **)&name = alGetProcAddress(#name))

enum { RATE = 48000, TICKS = 240 };

static LPALLEVELMESHROOMTONE alLevelMeshROOMTONE;
static LPALADDDOORROOMTONE alAddDoorROOMTONE;
static LPALOPENDOORROOMTONE alOpenDoorROOMTONE;

/* A hall of 8 by 4 by 16 metres, with a door across its middle. */
static ALuint build_level(void) {
    static const ALfloat vertices[][3] = {{-4, -2, -12}, {4, -2, -12}, {-4, 2, -12}, {4, 2, -12},
                                          {-4, -2, 4},   {4, -2, 4},   {-4, 2, 4},   {4, 2, 4}};
    static const ALuint triangles[][3] = {{0, 1, 2}, {1, 2, 3}, {4, 5, 6}, {5, 6, 7},
                                          {0, 1, 4}, {1, 4, 5}, {2, 3, 6}, {3, 6, 7},
                                          {0, 2, 4}, {2, 4, 6}, {1, 3, 5}, {3, 5, 7}};
    static const ALfloat corner[] = {-4, -2, -4.1f}, opposite[] = {4, 2, -4};

    if (!alIsExtensionPresent("AL_ROOMTONE_level")) return 0;
    LOOK_UP(alLevelMeshROOMTONE);
    LOOK_UP(alAddDoorROOMTONE);
    LOOK_UP(alOpenDoorROOMTONE);
    alLevelMeshROOMTONE(*vertices, 8, *triangles, NULL, 12, 1, AL_UP_Y_ROOMTONE);
    printf("The level gives %s.\n", alGetString(AL_LEVEL_STATUS_ROOMTONE));
    return alAddDoorROOMTONE(corner, opposite, AL_MATERIAL_STONE_ROOMTONE);
}

static void start_tone(void) {
    static ALshort samples[RATE / 2];
    ALuint buffer, source;

    for (int at = 0; at < RATE / 2; at++)
        samples[at] = (ALshort)(24000 * exp(-12.0 * at / RATE) * sin(6.2831853 * 880 * at / RATE));
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, samples, sizeof samples, RATE);
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, (ALint)buffer);
    alSourcei(source, AL_LOOPING, AL_TRUE);
    alSourcef(source, AL_REFERENCE_DISTANCE, 4);
    alSource3f(source, AL_POSITION, 2, 0, -8);
    alSourcePlay(source);
}

int main(void) {
    const struct timespec tick = {0, 1000000000 / 60};
    ALCdevice *device = alcOpenDevice(NULL);
    ALCcontext *context = device ? alcCreateContext(device, NULL) : NULL;
    if (!context || !alcMakeContextCurrent(context)) return 1;
    printf("%s plays on %s.\n", alGetString(AL_RENDERER),
           alcGetString(device, ALC_ALL_DEVICES_SPECIFIER));

    ALuint door = build_level();
    start_tone();
    for (int at = 0; at < TICKS; at++) {
        if (door && at >= TICKS / 2) alOpenDoorROOMTONE(door, fminf(1, (at - TICKS / 2) / 20.0f));
        nanosleep(&tick, NULL);
    }

    ALenum error = alGetError();
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
    return error != AL_NO_ERROR;
}
