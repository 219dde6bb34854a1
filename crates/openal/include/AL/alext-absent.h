/* The extensions that Roomtone lacks, so that a program which can use them compiles. At run time
 * none is present, and none of their names has a value or an address. alext.h includes this. */

#ifndef AL_ALEXT_ABSENT_H
#define AL_ALEXT_ABSENT_H

#include "alext.h"

/* Declares a pointer's type and, on request, a function that no program can link. */
#ifdef AL_ALEXT_PROTOTYPES
#define AL_ABSENT(result, name, pointer, parameters) \
    typedef result (AL_APIENTRY *pointer) parameters AL_API_NOEXCEPT17; \
    result AL_APIENTRY name parameters AL_API_NOEXCEPT;
#else
#define AL_ABSENT(result, name, pointer, parameters) \
    typedef result (AL_APIENTRY *pointer) parameters AL_API_NOEXCEPT17;
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define AL_LOKI_IMA_ADPCM_format 1
#define AL_FORMAT_IMA_ADPCM_MONO16_EXT                 0x10000
#define AL_FORMAT_IMA_ADPCM_STEREO16_EXT               0x10001

#define AL_LOKI_WAVE_format 1
#define AL_FORMAT_WAVE_EXT                             0x10002

#define AL_EXT_vorbis 1
#define AL_FORMAT_VORBIS_EXT                           0x10003

#define ALC_LOKI_audio_channel 1
#define ALC_CHAN_MAIN_LOKI                             0x500001
#define ALC_CHAN_PCM_LOKI                              0x500002
#define ALC_CHAN_CD_LOKI                               0x500003

#define AL_EXT_STATIC_BUFFER 1
AL_ABSENT(void, alBufferDataStatic, PFNALBUFFERDATASTATICPROC, (ALuint, ALenum, ALvoid*, ALsizei,
    ALsizei))

#define AL_SOFT_buffer_sub_data 1
#define AL_BYTE_RW_OFFSETS_SOFT                        0x1031
#define AL_SAMPLE_RW_OFFSETS_SOFT                      0x1032
AL_ABSENT(void, alBufferSubDataSOFT, PFNALBUFFERSUBDATASOFTPROC, (ALuint, ALenum, const ALvoid*,
    ALsizei, ALsizei))

#define AL_EXT_FOLDBACK 1
#define AL_EXT_FOLDBACK_NAME                           "AL_EXT_FOLDBACK"
#define AL_FOLDBACK_EVENT_BLOCK                        0x4112
#define AL_FOLDBACK_EVENT_START                        0x4111
#define AL_FOLDBACK_EVENT_STOP                         0x4113
#define AL_FOLDBACK_MODE_MONO                          0x4101
#define AL_FOLDBACK_MODE_STEREO                        0x4102
typedef void (AL_APIENTRY *LPALFOLDBACKCALLBACK)(ALenum, ALsizei) AL_API_NOEXCEPT17;
AL_ABSENT(void, alRequestFoldbackStart, LPALREQUESTFOLDBACKSTART, (ALenum, ALsizei, ALsizei,
    ALfloat*, LPALFOLDBACKCALLBACK))
AL_ABSENT(void, alRequestFoldbackStop, LPALREQUESTFOLDBACKSTOP, (void))

#define AL_SOFT_buffer_samples 1
#define AL_MONO_SOFT                                   0x1500
#define AL_STEREO_SOFT                                 0x1501
#define AL_REAR_SOFT                                   0x1502
#define AL_QUAD_SOFT                                   0x1503
#define AL_5POINT1_SOFT                                0x1504
#define AL_6POINT1_SOFT                                0x1505
#define AL_7POINT1_SOFT                                0x1506
#define AL_BYTE_SOFT                                   0x1400
#define AL_UNSIGNED_BYTE_SOFT                          0x1401
#define AL_SHORT_SOFT                                  0x1402
#define AL_UNSIGNED_SHORT_SOFT                         0x1403
#define AL_INT_SOFT                                    0x1404
#define AL_UNSIGNED_INT_SOFT                           0x1405
#define AL_FLOAT_SOFT                                  0x1406
#define AL_DOUBLE_SOFT                                 0x1407
#define AL_BYTE3_SOFT                                  0x1408
#define AL_UNSIGNED_BYTE3_SOFT                         0x1409
#define AL_MONO8_SOFT                                  0x1100
#define AL_MONO16_SOFT                                 0x1101
#define AL_MONO32F_SOFT                                0x10010
#define AL_STEREO8_SOFT                                0x1102
#define AL_STEREO16_SOFT                               0x1103
#define AL_STEREO32F_SOFT                              0x10011
#define AL_QUAD8_SOFT                                  0x1204
#define AL_QUAD16_SOFT                                 0x1205
#define AL_QUAD32F_SOFT                                0x1206
#define AL_REAR8_SOFT                                  0x1207
#define AL_REAR16_SOFT                                 0x1208
#define AL_REAR32F_SOFT                                0x1209
#define AL_5POINT1_8_SOFT                              0x120A
#define AL_5POINT1_16_SOFT                             0x120B
#define AL_5POINT1_32F_SOFT                            0x120C
#define AL_6POINT1_8_SOFT                              0x120D
#define AL_6POINT1_16_SOFT                             0x120E
#define AL_6POINT1_32F_SOFT                            0x120F
#define AL_7POINT1_8_SOFT                              0x1210
#define AL_7POINT1_16_SOFT                             0x1211
#define AL_7POINT1_32F_SOFT                            0x1212
#define AL_INTERNAL_FORMAT_SOFT                        0x2008
AL_ABSENT(void, alBufferSamplesSOFT, LPALBUFFERSAMPLESSOFT, (ALuint, ALuint, ALenum, ALsizei,
    ALenum, ALenum, const ALvoid*))
AL_ABSENT(void, alBufferSubSamplesSOFT, LPALBUFFERSUBSAMPLESSOFT, (ALuint, ALsizei, ALsizei, ALenum,
    ALenum, const ALvoid*))
AL_ABSENT(void, alGetBufferSamplesSOFT, LPALGETBUFFERSAMPLESSOFT, (ALuint, ALsizei, ALsizei, ALenum,
    ALenum, ALvoid*))
AL_ABSENT(ALboolean, alIsBufferFormatSupportedSOFT, LPALISBUFFERFORMATSUPPORTEDSOFT, (ALenum))

#define ALC_EXT_DEFAULT_FILTER_ORDER 1
#define ALC_DEFAULT_FILTER_ORDER                       0x1100

#define AL_SOFT_bformat_ex 1
#define AL_AMBISONIC_LAYOUT_SOFT                       0x1997
#define AL_AMBISONIC_SCALING_SOFT                      0x1998
#define AL_FUMA_SOFT                                   0x0000
#define AL_ACN_SOFT                                    0x0001
#define AL_SN3D_SOFT                                   0x0001
#define AL_N3D_SOFT                                    0x0002

#define AL_SOFT_UHJ 1
#define AL_FORMAT_UHJ2CHN8_SOFT                        0x19A2
#define AL_FORMAT_UHJ2CHN16_SOFT                       0x19A3
#define AL_FORMAT_UHJ2CHN_FLOAT32_SOFT                 0x19A4
#define AL_FORMAT_UHJ3CHN8_SOFT                        0x19A5
#define AL_FORMAT_UHJ3CHN16_SOFT                       0x19A6
#define AL_FORMAT_UHJ3CHN_FLOAT32_SOFT                 0x19A7
#define AL_FORMAT_UHJ4CHN8_SOFT                        0x19A8
#define AL_FORMAT_UHJ4CHN16_SOFT                       0x19A9
#define AL_FORMAT_UHJ4CHN_FLOAT32_SOFT                 0x19AA
#define AL_STEREO_MODE_SOFT                            0x19B0
#define AL_NORMAL_SOFT                                 0x0000
#define AL_SUPER_STEREO_SOFT                           0x0001
#define AL_SUPER_STEREO_WIDTH_SOFT                     0x19B1

#define AL_SOFT_UHJ_ex 1
#define AL_FORMAT_UHJ2CHN_MULAW_SOFT                   0x19B3
#define AL_FORMAT_UHJ2CHN_ALAW_SOFT                    0x19B4
#define AL_FORMAT_UHJ2CHN_IMA4_SOFT                    0x19B5
#define AL_FORMAT_UHJ2CHN_MSADPCM_SOFT                 0x19B6
#define AL_FORMAT_UHJ3CHN_MULAW_SOFT                   0x19B7
#define AL_FORMAT_UHJ3CHN_ALAW_SOFT                    0x19B8
#define AL_FORMAT_UHJ4CHN_MULAW_SOFT                   0x19B9
#define AL_FORMAT_UHJ4CHN_ALAW_SOFT                    0x19BA

#define ALC_EXT_debug 1
#define ALC_CONTEXT_FLAGS_EXT                          0x19CF
#define ALC_CONTEXT_DEBUG_BIT_EXT                      0x0001

#define AL_EXT_debug 1
#define AL_DONT_CARE_EXT                               0x0002
#define AL_DEBUG_OUTPUT_EXT                            0x19B2
#define AL_DEBUG_CALLBACK_FUNCTION_EXT                 0x19B3
#define AL_DEBUG_CALLBACK_USER_PARAM_EXT               0x19B4
#define AL_DEBUG_SOURCE_API_EXT                        0x19B5
#define AL_DEBUG_SOURCE_AUDIO_SYSTEM_EXT               0x19B6
#define AL_DEBUG_SOURCE_THIRD_PARTY_EXT                0x19B7
#define AL_DEBUG_SOURCE_APPLICATION_EXT                0x19B8
#define AL_DEBUG_SOURCE_OTHER_EXT                      0x19B9
#define AL_DEBUG_TYPE_ERROR_EXT                        0x19BA
#define AL_DEBUG_TYPE_DEPRECATED_BEHAVIOR_EXT          0x19BB
#define AL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_EXT           0x19BC
#define AL_DEBUG_TYPE_PORTABILITY_EXT                  0x19BD
#define AL_DEBUG_TYPE_PERFORMANCE_EXT                  0x19BE
#define AL_DEBUG_TYPE_MARKER_EXT                       0x19BF
#define AL_DEBUG_TYPE_PUSH_GROUP_EXT                   0x19C0
#define AL_DEBUG_TYPE_POP_GROUP_EXT                    0x19C1
#define AL_DEBUG_TYPE_OTHER_EXT                        0x19C2
#define AL_DEBUG_SEVERITY_HIGH_EXT                     0x19C3
#define AL_DEBUG_SEVERITY_MEDIUM_EXT                   0x19C4
#define AL_DEBUG_SEVERITY_LOW_EXT                      0x19C5
#define AL_DEBUG_SEVERITY_NOTIFICATION_EXT             0x19C6
#define AL_DEBUG_LOGGED_MESSAGES_EXT                   0x19C7
#define AL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH_EXT        0x19C8
#define AL_MAX_DEBUG_MESSAGE_LENGTH_EXT                0x19C9
#define AL_MAX_DEBUG_LOGGED_MESSAGES_EXT               0x19CA
#define AL_MAX_DEBUG_GROUP_STACK_DEPTH_EXT             0x19CB
#define AL_MAX_LABEL_LENGTH_EXT                        0x19CC
#define AL_STACK_OVERFLOW_EXT                          0x19CD
#define AL_STACK_UNDERFLOW_EXT                         0x19CE
#define AL_CONTEXT_FLAGS_EXT                           0x19CF
#define AL_BUFFER_EXT                                  0x1009
#define AL_SOURCE_EXT                                  0x19D0
#define AL_FILTER_EXT                                  0x19D1
#define AL_EFFECT_EXT                                  0x19D2
#define AL_AUXILIARY_EFFECT_SLOT_EXT                   0x19D3
typedef void (AL_APIENTRY *ALDEBUGPROCEXT)(ALenum, ALenum, ALuint, ALenum, ALsizei, const ALchar*,
    void*) AL_API_NOEXCEPT17;
AL_ABSENT(void, alDebugMessageCallbackEXT, LPALDEBUGMESSAGECALLBACKEXT, (ALDEBUGPROCEXT, void*))
AL_ABSENT(void, alDebugMessageInsertEXT, LPALDEBUGMESSAGEINSERTEXT, (ALenum, ALenum, ALuint, ALenum,
    ALsizei, const ALchar*))
AL_ABSENT(void, alDebugMessageControlEXT, LPALDEBUGMESSAGECONTROLEXT, (ALenum, ALenum, ALenum,
    ALsizei, const ALuint*, ALboolean))
AL_ABSENT(void, alPushDebugGroupEXT, LPALPUSHDEBUGGROUPEXT, (ALenum, ALuint, ALsizei, const
    ALchar*))
AL_ABSENT(void, alPopDebugGroupEXT, LPALPOPDEBUGGROUPEXT, (void))
AL_ABSENT(ALuint, alGetDebugMessageLogEXT, LPALGETDEBUGMESSAGELOGEXT, (ALuint, ALsizei, ALenum*,
    ALenum*, ALuint*, ALenum*, ALsizei*, ALchar*))
AL_ABSENT(void, alObjectLabelEXT, LPALOBJECTLABELEXT, (ALenum, ALuint, ALsizei, const ALchar*))
AL_ABSENT(void, alGetObjectLabelEXT, LPALGETOBJECTLABELEXT, (ALenum, ALuint, ALsizei, ALsizei*,
    ALchar*))
AL_ABSENT(void*, alGetPointerEXT, LPALGETPOINTEREXT, (ALenum))
AL_ABSENT(void, alGetPointervEXT, LPALGETPOINTERVEXT, (ALenum, void**))

#define AL_EXT_direct_context 1
struct _GUID;
AL_ABSENT(ALCvoid*, alcGetProcAddress2, LPALCGETPROCADDRESS2, (ALCdevice*, const ALCchar*))
AL_ABSENT(void, alEnableDirect, LPALENABLEDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(void, alDisableDirect, LPALDISABLEDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(ALboolean, alIsEnabledDirect, LPALISENABLEDDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(void, alDopplerFactorDirect, LPALDOPPLERFACTORDIRECT, (ALCcontext*, ALfloat))
AL_ABSENT(void, alSpeedOfSoundDirect, LPALSPEEDOFSOUNDDIRECT, (ALCcontext*, ALfloat))
AL_ABSENT(void, alDistanceModelDirect, LPALDISTANCEMODELDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(const ALchar*, alGetStringDirect, LPALGETSTRINGDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(void, alGetBooleanvDirect, LPALGETBOOLEANVDIRECT, (ALCcontext*, ALenum, ALboolean*))
AL_ABSENT(void, alGetIntegervDirect, LPALGETINTEGERVDIRECT, (ALCcontext*, ALenum, ALint*))
AL_ABSENT(void, alGetFloatvDirect, LPALGETFLOATVDIRECT, (ALCcontext*, ALenum, ALfloat*))
AL_ABSENT(void, alGetDoublevDirect, LPALGETDOUBLEVDIRECT, (ALCcontext*, ALenum, ALdouble*))
AL_ABSENT(ALboolean, alGetBooleanDirect, LPALGETBOOLEANDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(ALint, alGetIntegerDirect, LPALGETINTEGERDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(ALfloat, alGetFloatDirect, LPALGETFLOATDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(ALdouble, alGetDoubleDirect, LPALGETDOUBLEDIRECT, (ALCcontext*, ALenum))
AL_ABSENT(ALenum, alGetErrorDirect, LPALGETERRORDIRECT, (ALCcontext*))
AL_ABSENT(ALboolean, alIsExtensionPresentDirect, LPALISEXTENSIONPRESENTDIRECT, (ALCcontext*, const
    ALchar*))
AL_ABSENT(void*, alGetProcAddressDirect, LPALGETPROCADDRESSDIRECT, (ALCcontext*, const ALchar*))
AL_ABSENT(ALenum, alGetEnumValueDirect, LPALGETENUMVALUEDIRECT, (ALCcontext*, const ALchar*))
AL_ABSENT(void, alListenerfDirect, LPALLISTENERFDIRECT, (ALCcontext*, ALenum, ALfloat))
AL_ABSENT(void, alListener3fDirect, LPALLISTENER3FDIRECT, (ALCcontext*, ALenum, ALfloat, ALfloat,
    ALfloat))
AL_ABSENT(void, alListenerfvDirect, LPALLISTENERFVDIRECT, (ALCcontext*, ALenum, const ALfloat*))
AL_ABSENT(void, alListeneriDirect, LPALLISTENERIDIRECT, (ALCcontext*, ALenum, ALint))
AL_ABSENT(void, alListener3iDirect, LPALLISTENER3IDIRECT, (ALCcontext*, ALenum, ALint, ALint,
    ALint))
AL_ABSENT(void, alListenerivDirect, LPALLISTENERIVDIRECT, (ALCcontext*, ALenum, const ALint*))
AL_ABSENT(void, alGetListenerfDirect, LPALGETLISTENERFDIRECT, (ALCcontext*, ALenum, ALfloat*))
AL_ABSENT(void, alGetListener3fDirect, LPALGETLISTENER3FDIRECT, (ALCcontext*, ALenum, ALfloat*,
    ALfloat*, ALfloat*))
AL_ABSENT(void, alGetListenerfvDirect, LPALGETLISTENERFVDIRECT, (ALCcontext*, ALenum, ALfloat*))
AL_ABSENT(void, alGetListeneriDirect, LPALGETLISTENERIDIRECT, (ALCcontext*, ALenum, ALint*))
AL_ABSENT(void, alGetListener3iDirect, LPALGETLISTENER3IDIRECT, (ALCcontext*, ALenum, ALint*,
    ALint*, ALint*))
AL_ABSENT(void, alGetListenerivDirect, LPALGETLISTENERIVDIRECT, (ALCcontext*, ALenum, ALint*))
AL_ABSENT(void, alGenSourcesDirect, LPALGENSOURCESDIRECT, (ALCcontext*, ALsizei, ALuint*))
AL_ABSENT(void, alDeleteSourcesDirect, LPALDELETESOURCESDIRECT, (ALCcontext*, ALsizei, const
    ALuint*))
AL_ABSENT(ALboolean, alIsSourceDirect, LPALISSOURCEDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alSourcefDirect, LPALSOURCEFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat))
AL_ABSENT(void, alSource3fDirect, LPALSOURCE3FDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat,
    ALfloat, ALfloat))
AL_ABSENT(void, alSourcefvDirect, LPALSOURCEFVDIRECT, (ALCcontext*, ALuint, ALenum, const ALfloat*))
AL_ABSENT(void, alSourceiDirect, LPALSOURCEIDIRECT, (ALCcontext*, ALuint, ALenum, ALint))
AL_ABSENT(void, alSource3iDirect, LPALSOURCE3IDIRECT, (ALCcontext*, ALuint, ALenum, ALint, ALint,
    ALint))
AL_ABSENT(void, alSourceivDirect, LPALSOURCEIVDIRECT, (ALCcontext*, ALuint, ALenum, const ALint*))
AL_ABSENT(void, alGetSourcefDirect, LPALGETSOURCEFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetSource3fDirect, LPALGETSOURCE3FDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*,
    ALfloat*, ALfloat*))
AL_ABSENT(void, alGetSourcefvDirect, LPALGETSOURCEFVDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetSourceiDirect, LPALGETSOURCEIDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetSource3iDirect, LPALGETSOURCE3IDIRECT, (ALCcontext*, ALuint, ALenum, ALint*,
    ALint*, ALint*))
AL_ABSENT(void, alGetSourceivDirect, LPALGETSOURCEIVDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alSourcePlayDirect, LPALSOURCEPLAYDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alSourceStopDirect, LPALSOURCESTOPDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alSourceRewindDirect, LPALSOURCEREWINDDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alSourcePauseDirect, LPALSOURCEPAUSEDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alSourcePlayvDirect, LPALSOURCEPLAYVDIRECT, (ALCcontext*, ALsizei, const ALuint*))
AL_ABSENT(void, alSourceStopvDirect, LPALSOURCESTOPVDIRECT, (ALCcontext*, ALsizei, const ALuint*))
AL_ABSENT(void, alSourceRewindvDirect, LPALSOURCEREWINDVDIRECT, (ALCcontext*, ALsizei, const
    ALuint*))
AL_ABSENT(void, alSourcePausevDirect, LPALSOURCEPAUSEVDIRECT, (ALCcontext*, ALsizei, const ALuint*))
AL_ABSENT(void, alSourceQueueBuffersDirect, LPALSOURCEQUEUEBUFFERSDIRECT, (ALCcontext*, ALuint,
    ALsizei, const ALuint*))
AL_ABSENT(void, alSourceUnqueueBuffersDirect, LPALSOURCEUNQUEUEBUFFERSDIRECT, (ALCcontext*, ALuint,
    ALsizei, ALuint*))
AL_ABSENT(void, alGenBuffersDirect, LPALGENBUFFERSDIRECT, (ALCcontext*, ALsizei, ALuint*))
AL_ABSENT(void, alDeleteBuffersDirect, LPALDELETEBUFFERSDIRECT, (ALCcontext*, ALsizei, const
    ALuint*))
AL_ABSENT(ALboolean, alIsBufferDirect, LPALISBUFFERDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alBufferDataDirect, LPALBUFFERDATADIRECT, (ALCcontext*, ALuint, ALenum, const
    ALvoid*, ALsizei, ALsizei))
AL_ABSENT(void, alBufferfDirect, LPALBUFFERFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat))
AL_ABSENT(void, alBuffer3fDirect, LPALBUFFER3FDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat,
    ALfloat, ALfloat))
AL_ABSENT(void, alBufferfvDirect, LPALBUFFERFVDIRECT, (ALCcontext*, ALuint, ALenum, const ALfloat*))
AL_ABSENT(void, alBufferiDirect, LPALBUFFERIDIRECT, (ALCcontext*, ALuint, ALenum, ALint))
AL_ABSENT(void, alBuffer3iDirect, LPALBUFFER3IDIRECT, (ALCcontext*, ALuint, ALenum, ALint, ALint,
    ALint))
AL_ABSENT(void, alBufferivDirect, LPALBUFFERIVDIRECT, (ALCcontext*, ALuint, ALenum, const ALint*))
AL_ABSENT(void, alGetBufferfDirect, LPALGETBUFFERFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetBuffer3fDirect, LPALGETBUFFER3FDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*,
    ALfloat*, ALfloat*))
AL_ABSENT(void, alGetBufferfvDirect, LPALGETBUFFERFVDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetBufferiDirect, LPALGETBUFFERIDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetBuffer3iDirect, LPALGETBUFFER3IDIRECT, (ALCcontext*, ALuint, ALenum, ALint*,
    ALint*, ALint*))
AL_ABSENT(void, alGetBufferivDirect, LPALGETBUFFERIVDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGenEffectsDirect, LPALGENEFFECTSDIRECT, (ALCcontext*, ALsizei, ALuint*))
AL_ABSENT(void, alDeleteEffectsDirect, LPALDELETEEFFECTSDIRECT, (ALCcontext*, ALsizei, const
    ALuint*))
AL_ABSENT(ALboolean, alIsEffectDirect, LPALISEFFECTDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alEffectiDirect, LPALEFFECTIDIRECT, (ALCcontext*, ALuint, ALenum, ALint))
AL_ABSENT(void, alEffectivDirect, LPALEFFECTIVDIRECT, (ALCcontext*, ALuint, ALenum, const ALint*))
AL_ABSENT(void, alEffectfDirect, LPALEFFECTFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat))
AL_ABSENT(void, alEffectfvDirect, LPALEFFECTFVDIRECT, (ALCcontext*, ALuint, ALenum, const ALfloat*))
AL_ABSENT(void, alGetEffectiDirect, LPALGETEFFECTIDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetEffectivDirect, LPALGETEFFECTIVDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetEffectfDirect, LPALGETEFFECTFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetEffectfvDirect, LPALGETEFFECTFVDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGenFiltersDirect, LPALGENFILTERSDIRECT, (ALCcontext*, ALsizei, ALuint*))
AL_ABSENT(void, alDeleteFiltersDirect, LPALDELETEFILTERSDIRECT, (ALCcontext*, ALsizei, const
    ALuint*))
AL_ABSENT(ALboolean, alIsFilterDirect, LPALISFILTERDIRECT, (ALCcontext*, ALuint))
AL_ABSENT(void, alFilteriDirect, LPALFILTERIDIRECT, (ALCcontext*, ALuint, ALenum, ALint))
AL_ABSENT(void, alFilterivDirect, LPALFILTERIVDIRECT, (ALCcontext*, ALuint, ALenum, const ALint*))
AL_ABSENT(void, alFilterfDirect, LPALFILTERFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat))
AL_ABSENT(void, alFilterfvDirect, LPALFILTERFVDIRECT, (ALCcontext*, ALuint, ALenum, const ALfloat*))
AL_ABSENT(void, alGetFilteriDirect, LPALGETFILTERIDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetFilterivDirect, LPALGETFILTERIVDIRECT, (ALCcontext*, ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetFilterfDirect, LPALGETFILTERFDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetFilterfvDirect, LPALGETFILTERFVDIRECT, (ALCcontext*, ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGenAuxiliaryEffectSlotsDirect, LPALGENAUXILIARYEFFECTSLOTSDIRECT, (ALCcontext*,
    ALsizei, ALuint*))
AL_ABSENT(void, alDeleteAuxiliaryEffectSlotsDirect, LPALDELETEAUXILIARYEFFECTSLOTSDIRECT,
    (ALCcontext*, ALsizei, const ALuint*))
AL_ABSENT(ALboolean, alIsAuxiliaryEffectSlotDirect, LPALISAUXILIARYEFFECTSLOTDIRECT, (ALCcontext*,
    ALuint))
AL_ABSENT(void, alAuxiliaryEffectSlotiDirect, LPALAUXILIARYEFFECTSLOTIDIRECT, (ALCcontext*, ALuint,
    ALenum, ALint))
AL_ABSENT(void, alAuxiliaryEffectSlotivDirect, LPALAUXILIARYEFFECTSLOTIVDIRECT, (ALCcontext*,
    ALuint, ALenum, const ALint*))
AL_ABSENT(void, alAuxiliaryEffectSlotfDirect, LPALAUXILIARYEFFECTSLOTFDIRECT, (ALCcontext*, ALuint,
    ALenum, ALfloat))
AL_ABSENT(void, alAuxiliaryEffectSlotfvDirect, LPALAUXILIARYEFFECTSLOTFVDIRECT, (ALCcontext*,
    ALuint, ALenum, const ALfloat*))
AL_ABSENT(void, alGetAuxiliaryEffectSlotiDirect, LPALGETAUXILIARYEFFECTSLOTIDIRECT, (ALCcontext*,
    ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetAuxiliaryEffectSlotivDirect, LPALGETAUXILIARYEFFECTSLOTIVDIRECT, (ALCcontext*,
    ALuint, ALenum, ALint*))
AL_ABSENT(void, alGetAuxiliaryEffectSlotfDirect, LPALGETAUXILIARYEFFECTSLOTFDIRECT, (ALCcontext*,
    ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alGetAuxiliaryEffectSlotfvDirect, LPALGETAUXILIARYEFFECTSLOTFVDIRECT, (ALCcontext*,
    ALuint, ALenum, ALfloat*))
AL_ABSENT(void, alBufferDataStaticDirect, LPALBUFFERDATASTATICDIRECT, (ALCcontext*, ALuint, ALenum,
    ALvoid*, ALsizei, ALsizei))
AL_ABSENT(void, alDebugMessageCallbackDirectEXT, LPALDEBUGMESSAGECALLBACKDIRECTEXT, (ALCcontext*,
    ALDEBUGPROCEXT, void*))
AL_ABSENT(void, alDebugMessageInsertDirectEXT, LPALDEBUGMESSAGEINSERTDIRECTEXT, (ALCcontext*,
    ALenum, ALenum, ALuint, ALenum, ALsizei, const ALchar*))
AL_ABSENT(void, alDebugMessageControlDirectEXT, LPALDEBUGMESSAGECONTROLDIRECTEXT, (ALCcontext*,
    ALenum, ALenum, ALenum, ALsizei, const ALuint*, ALboolean))
AL_ABSENT(void, alPushDebugGroupDirectEXT, LPALPUSHDEBUGGROUPDIRECTEXT, (ALCcontext*, ALenum,
    ALuint, ALsizei, const ALchar*))
AL_ABSENT(void, alPopDebugGroupDirectEXT, LPALPOPDEBUGGROUPDIRECTEXT, (ALCcontext*))
AL_ABSENT(ALuint, alGetDebugMessageLogDirectEXT, LPALGETDEBUGMESSAGELOGDIRECTEXT, (ALCcontext*,
    ALuint, ALsizei, ALenum*, ALenum*, ALuint*, ALenum*, ALsizei*, ALchar*))
AL_ABSENT(void, alObjectLabelDirectEXT, LPALOBJECTLABELDIRECTEXT, (ALCcontext*, ALenum, ALuint,
    ALsizei, const ALchar*))
AL_ABSENT(void, alGetObjectLabelDirectEXT, LPALGETOBJECTLABELDIRECTEXT, (ALCcontext*, ALenum,
    ALuint, ALsizei, ALsizei*, ALchar*))
AL_ABSENT(void*, alGetPointerDirectEXT, LPALGETPOINTERDIRECTEXT, (ALCcontext*, ALenum))
AL_ABSENT(void, alGetPointervDirectEXT, LPALGETPOINTERVDIRECTEXT, (ALCcontext*, ALenum, void**))
AL_ABSENT(void, alRequestFoldbackStartDirect, LPALREQUESTFOLDBACKSTARTDIRECT, (ALCcontext*, ALenum,
    ALsizei, ALsizei, ALfloat*, LPALFOLDBACKCALLBACK))
AL_ABSENT(void, alRequestFoldbackStopDirect, LPALREQUESTFOLDBACKSTOPDIRECT, (ALCcontext*))
AL_ABSENT(void, alBufferSubDataDirectSOFT, LPALBUFFERSUBDATADIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, const ALvoid*, ALsizei, ALsizei))
AL_ABSENT(void, alSourcedDirectSOFT, LPALSOURCEDDIRECTSOFT, (ALCcontext*, ALuint, ALenum, ALdouble))
AL_ABSENT(void, alSource3dDirectSOFT, LPALSOURCE3DDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALdouble, ALdouble, ALdouble))
AL_ABSENT(void, alSourcedvDirectSOFT, LPALSOURCEDVDIRECTSOFT, (ALCcontext*, ALuint, ALenum, const
    ALdouble*))
AL_ABSENT(void, alGetSourcedDirectSOFT, LPALGETSOURCEDDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALdouble*))
AL_ABSENT(void, alGetSource3dDirectSOFT, LPALGETSOURCE3DDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALdouble*, ALdouble*, ALdouble*))
AL_ABSENT(void, alGetSourcedvDirectSOFT, LPALGETSOURCEDVDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALdouble*))
AL_ABSENT(void, alSourcei64DirectSOFT, LPALSOURCEI64DIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALint64SOFT))
AL_ABSENT(void, alSource3i64DirectSOFT, LPALSOURCE3I64DIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALint64SOFT, ALint64SOFT, ALint64SOFT))
AL_ABSENT(void, alSourcei64vDirectSOFT, LPALSOURCEI64VDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    const ALint64SOFT*))
AL_ABSENT(void, alGetSourcei64DirectSOFT, LPALGETSOURCEI64DIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALint64SOFT*))
AL_ABSENT(void, alGetSource3i64DirectSOFT, LPALGETSOURCE3I64DIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, ALint64SOFT*, ALint64SOFT*, ALint64SOFT*))
AL_ABSENT(void, alGetSourcei64vDirectSOFT, LPALGETSOURCEI64VDIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, ALint64SOFT*))
AL_ABSENT(void, alDeferUpdatesDirectSOFT, LPALDEFERUPDATESDIRECTSOFT, (ALCcontext*))
AL_ABSENT(void, alProcessUpdatesDirectSOFT, LPALPROCESSUPDATESDIRECTSOFT, (ALCcontext*))
AL_ABSENT(const ALchar*, alGetStringiDirectSOFT, LPALGETSTRINGIDIRECTSOFT, (ALCcontext*, ALenum,
    ALsizei))
AL_ABSENT(void, alEventControlDirectSOFT, LPALEVENTCONTROLDIRECTSOFT, (ALCcontext*, ALsizei, const
    ALenum*, ALboolean))
AL_ABSENT(void, alEventCallbackDirectSOFT, LPALEVENTCALLBACKDIRECTSOFT, (ALCcontext*,
    ALEVENTPROCSOFT, void*))
AL_ABSENT(void*, alGetPointerDirectSOFT, LPALGETPOINTERDIRECTSOFT, (ALCcontext*, ALenum))
AL_ABSENT(void, alGetPointervDirectSOFT, LPALGETPOINTERVDIRECTSOFT, (ALCcontext*, ALenum, void**))
AL_ABSENT(void, alBufferCallbackDirectSOFT, LPALBUFFERCALLBACKDIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, ALsizei, ALBUFFERCALLBACKTYPESOFT, ALvoid*))
AL_ABSENT(void, alGetBufferPtrDirectSOFT, LPALGETBUFFERPTRDIRECTSOFT, (ALCcontext*, ALuint, ALenum,
    ALvoid**))
AL_ABSENT(void, alGetBuffer3PtrDirectSOFT, LPALGETBUFFER3PTRDIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, ALvoid**, ALvoid**, ALvoid**))
AL_ABSENT(void, alGetBufferPtrvDirectSOFT, LPALGETBUFFERPTRVDIRECTSOFT, (ALCcontext*, ALuint,
    ALenum, ALvoid**))
AL_ABSENT(void, alSourcePlayAtTimeDirectSOFT, LPALSOURCEPLAYATTIMEDIRECTSOFT, (ALCcontext*, ALuint,
    ALint64SOFT))
AL_ABSENT(void, alSourcePlayAtTimevDirectSOFT, LPALSOURCEPLAYATTIMEVDIRECTSOFT, (ALCcontext*,
    ALsizei, const ALuint*, ALint64SOFT))
AL_ABSENT(ALenum, EAXSetDirect, LPEAXSETDIRECT, (ALCcontext*, const struct _GUID*, ALuint, ALuint,
    ALvoid*, ALuint))
AL_ABSENT(ALenum, EAXGetDirect, LPEAXGETDIRECT, (ALCcontext*, const struct _GUID*, ALuint, ALuint,
    ALvoid*, ALuint))
AL_ABSENT(ALboolean, EAXSetBufferModeDirect, LPEAXSETBUFFERMODEDIRECT, (ALCcontext*, ALsizei, const
    ALuint*, ALint))
AL_ABSENT(ALenum, EAXGetBufferModeDirect, LPEAXGETBUFFERMODEDIRECT, (ALCcontext*, ALuint, ALint*))

#define AL_SOFT_bformat_hoa 1
#define AL_UNPACK_AMBISONIC_ORDER_SOFT                 0x199D

#ifdef __cplusplus
}
#endif

#undef AL_ABSENT

#endif
