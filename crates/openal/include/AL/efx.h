/* ALC_EXT_EFX, as Roomtone provides it: filters, effects, and the slots that sources send to.
 * Define AL_ALEXT_PROTOTYPES to call the functions by name. */

#ifndef AL_EFX_H
#define AL_EFX_H

#include "al.h"
#include "alc.h"
#include "efx-effects.h"
#include "efx-limits.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The extension, and the attribute that asks for sends. Roomtone grants up to six, and two by default. */
#define ALC_EXT_EFX_NAME                               "ALC_EXT_EFX"
#define ALC_EFX_MAJOR_VERSION                          0x20001
#define ALC_EFX_MINOR_VERSION                          0x20002
#define ALC_MAX_AUXILIARY_SENDS                        0x20003

/* A property of the listener. */
#define AL_METERS_PER_UNIT                             0x20004

/* Properties of sources. A send is three integers: the slot, the number of the send, and a
 * filter. Filters are copied when they are attached. */
#define AL_DIRECT_FILTER                               0x20005
#define AL_AUXILIARY_SEND_FILTER                       0x20006
#define AL_AIR_ABSORPTION_FACTOR                       0x20007
#define AL_ROOM_ROLLOFF_FACTOR                         0x20008
#define AL_CONE_OUTER_GAINHF                           0x20009
#define AL_DIRECT_FILTER_GAINHF_AUTO                   0x2000A
#define AL_AUXILIARY_SEND_FILTER_GAIN_AUTO             0x2000B
#define AL_AUXILIARY_SEND_FILTER_GAINHF_AUTO           0x2000C

/* Filters, and their types. */
#define AL_FILTER_FIRST_PARAMETER                      0x0000
#define AL_FILTER_LAST_PARAMETER                       0x8000
#define AL_FILTER_TYPE                                 0x8001
#define AL_FILTER_NULL                                 0x0000
#define AL_FILTER_LOWPASS                              0x0001
#define AL_FILTER_HIGHPASS                             0x0002
#define AL_FILTER_BANDPASS                             0x0003

/* Their properties. GAINHF is the gain at 5 kHz, and GAINLF at 250 Hz. */
#define AL_LOWPASS_GAIN                                0x0001
#define AL_LOWPASS_GAINHF                              0x0002
#define AL_HIGHPASS_GAIN                               0x0001
#define AL_HIGHPASS_GAINLF                             0x0002
#define AL_BANDPASS_GAIN                               0x0001
#define AL_BANDPASS_GAINLF                             0x0002
#define AL_BANDPASS_GAINHF                             0x0003

/* Slots. An effect is copied when it is attached. */
#define AL_EFFECTSLOT_EFFECT                           0x0001
#define AL_EFFECTSLOT_GAIN                             0x0002
#define AL_EFFECTSLOT_AUXILIARY_SEND_AUTO              0x0003
#define AL_EFFECTSLOT_NULL                             0x0000

/* Effects, and the types of reverb. The other types are in efx-effects.h. */
#define AL_EFFECT_FIRST_PARAMETER                      0x0000
#define AL_EFFECT_LAST_PARAMETER                       0x8000
#define AL_EFFECT_TYPE                                 0x8001
#define AL_EFFECT_NULL                                 0x0000
#define AL_EFFECT_REVERB                               0x0001
#define AL_EFFECT_EAXREVERB                            0x8000

/* Properties of the reverb. */
#define AL_REVERB_DENSITY                              0x0001
#define AL_REVERB_DIFFUSION                            0x0002
#define AL_REVERB_GAIN                                 0x0003
#define AL_REVERB_GAINHF                               0x0004
#define AL_REVERB_DECAY_TIME                           0x0005
#define AL_REVERB_DECAY_HFRATIO                        0x0006
#define AL_REVERB_REFLECTIONS_GAIN                     0x0007
#define AL_REVERB_REFLECTIONS_DELAY                    0x0008
#define AL_REVERB_LATE_REVERB_GAIN                     0x0009
#define AL_REVERB_LATE_REVERB_DELAY                    0x000A
#define AL_REVERB_AIR_ABSORPTION_GAINHF                0x000B
#define AL_REVERB_ROOM_ROLLOFF_FACTOR                  0x000C
#define AL_REVERB_DECAY_HFLIMIT                        0x000D

/* Properties of the EAX reverb. */
#define AL_EAXREVERB_DENSITY                           0x0001
#define AL_EAXREVERB_DIFFUSION                         0x0002
#define AL_EAXREVERB_GAIN                              0x0003
#define AL_EAXREVERB_GAINHF                            0x0004
#define AL_EAXREVERB_GAINLF                            0x0005
#define AL_EAXREVERB_DECAY_TIME                        0x0006
#define AL_EAXREVERB_DECAY_HFRATIO                     0x0007
#define AL_EAXREVERB_DECAY_LFRATIO                     0x0008
#define AL_EAXREVERB_REFLECTIONS_GAIN                  0x0009
#define AL_EAXREVERB_REFLECTIONS_DELAY                 0x000A
#define AL_EAXREVERB_REFLECTIONS_PAN                   0x000B
#define AL_EAXREVERB_LATE_REVERB_GAIN                  0x000C
#define AL_EAXREVERB_LATE_REVERB_DELAY                 0x000D
#define AL_EAXREVERB_LATE_REVERB_PAN                   0x000E
#define AL_EAXREVERB_ECHO_TIME                         0x000F
#define AL_EAXREVERB_ECHO_DEPTH                        0x0010
#define AL_EAXREVERB_MODULATION_TIME                   0x0011
#define AL_EAXREVERB_MODULATION_DEPTH                  0x0012
#define AL_EAXREVERB_AIR_ABSORPTION_GAINHF             0x0013
#define AL_EAXREVERB_HFREFERENCE                       0x0014
#define AL_EAXREVERB_LFREFERENCE                       0x0015
#define AL_EAXREVERB_ROOM_ROLLOFF_FACTOR               0x0016
#define AL_EAXREVERB_DECAY_HFLIMIT                     0x0017

/* Filters. */
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alGenFilters(ALsizei count, ALuint *filters) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDeleteFilters(ALsizei count, const ALuint *filters) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsFilter(ALuint filter) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alFilterf(ALuint filter, ALenum key, ALfloat value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alFilterfv(ALuint filter, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetFilterf(ALuint filter, ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetFilterfv(ALuint filter, ALenum key, ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alFilteri(ALuint filter, ALenum key, ALint value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alFilteriv(ALuint filter, ALenum key, const ALint *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetFilteri(ALuint filter, ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetFilteriv(ALuint filter, ALenum key, ALint *values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALGENFILTERS)(ALsizei count, ALuint *filters) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDELETEFILTERS)(ALsizei count, const ALuint *filters)
    AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISFILTER)(ALuint filter) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALFILTERF)(ALuint filter, ALenum key, ALfloat value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALFILTERFV)(ALuint filter, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETFILTERF)(ALuint filter, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETFILTERFV)(ALuint filter, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALFILTERI)(ALuint filter, ALenum key, ALint value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALFILTERIV)(ALuint filter, ALenum key, const ALint *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETFILTERI)(ALuint filter, ALenum key, ALint *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETFILTERIV)(ALuint filter, ALenum key, ALint *values)
    AL_API_NOEXCEPT17;

/* Effects. */
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alGenEffects(ALsizei count, ALuint *effects) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDeleteEffects(ALsizei count, const ALuint *effects) AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsEffect(ALuint effect) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alEffectf(ALuint effect, ALenum key, ALfloat value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alEffectfv(ALuint effect, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetEffectf(ALuint effect, ALenum key, ALfloat *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetEffectfv(ALuint effect, ALenum key, ALfloat *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alEffecti(ALuint effect, ALenum key, ALint value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alEffectiv(ALuint effect, ALenum key, const ALint *values) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetEffecti(ALuint effect, ALenum key, ALint *value) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetEffectiv(ALuint effect, ALenum key, ALint *values) AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALGENEFFECTS)(ALsizei count, ALuint *effects) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDELETEEFFECTS)(ALsizei count, const ALuint *effects)
    AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISEFFECT)(ALuint effect) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALEFFECTF)(ALuint effect, ALenum key, ALfloat value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALEFFECTFV)(ALuint effect, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETEFFECTF)(ALuint effect, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETEFFECTFV)(ALuint effect, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALEFFECTI)(ALuint effect, ALenum key, ALint value) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALEFFECTIV)(ALuint effect, ALenum key, const ALint *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETEFFECTI)(ALuint effect, ALenum key, ALint *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETEFFECTIV)(ALuint effect, ALenum key, ALint *values)
    AL_API_NOEXCEPT17;

/* Slots. A context can have seven. */
#ifdef AL_ALEXT_PROTOTYPES
AL_API void AL_APIENTRY alGenAuxiliaryEffectSlots(ALsizei count, ALuint *slots) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alDeleteAuxiliaryEffectSlots(ALsizei count, const ALuint *slots)
    AL_API_NOEXCEPT;
AL_API ALboolean AL_APIENTRY alIsAuxiliaryEffectSlot(ALuint slot) AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alAuxiliaryEffectSlotf(ALuint slot, ALenum key, ALfloat value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alAuxiliaryEffectSlotfv(ALuint slot, ALenum key, const ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetAuxiliaryEffectSlotf(ALuint slot, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetAuxiliaryEffectSlotfv(ALuint slot, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alAuxiliaryEffectSloti(ALuint slot, ALenum key, ALint value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alAuxiliaryEffectSlotiv(ALuint slot, ALenum key, const ALint *values)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetAuxiliaryEffectSloti(ALuint slot, ALenum key, ALint *value)
    AL_API_NOEXCEPT;
AL_API void AL_APIENTRY alGetAuxiliaryEffectSlotiv(ALuint slot, ALenum key, ALint *values)
    AL_API_NOEXCEPT;
#endif
typedef void (AL_APIENTRY *LPALGENAUXILIARYEFFECTSLOTS)(ALsizei count, ALuint *slots)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALDELETEAUXILIARYEFFECTSLOTS)(ALsizei count, const ALuint *slots)
    AL_API_NOEXCEPT17;
typedef ALboolean (AL_APIENTRY *LPALISAUXILIARYEFFECTSLOT)(ALuint slot) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALAUXILIARYEFFECTSLOTF)(ALuint slot, ALenum key, ALfloat value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALAUXILIARYEFFECTSLOTFV)(ALuint slot, ALenum key, const ALfloat
    *values) AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETAUXILIARYEFFECTSLOTF)(ALuint slot, ALenum key, ALfloat *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETAUXILIARYEFFECTSLOTFV)(ALuint slot, ALenum key, ALfloat *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALAUXILIARYEFFECTSLOTI)(ALuint slot, ALenum key, ALint value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALAUXILIARYEFFECTSLOTIV)(ALuint slot, ALenum key, const ALint *values)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETAUXILIARYEFFECTSLOTI)(ALuint slot, ALenum key, ALint *value)
    AL_API_NOEXCEPT17;
typedef void (AL_APIENTRY *LPALGETAUXILIARYEFFECTSLOTIV)(ALuint slot, ALenum key, ALint *values)
    AL_API_NOEXCEPT17;

#ifdef __cplusplus
}
#endif

#endif
