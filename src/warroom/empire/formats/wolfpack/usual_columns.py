"""The columns of server 4.4.1's xdumps, for a capture that lacks their meta tables."""

_STOCKS = "civil milit shell gun petrol iron dust bar food oil lcm hcm uw rad"
_UNIT = "uid owner xloc yloc type effic mobil off tech opx opy mission radius"


def _for_each_commodity(suffix: str) -> str:
    return " ".join(f"{letter}_{suffix}" for letter in "cmsgpidbfolhur")


_MATERIALS = _for_each_commodity("build")

_DEITY_SECTOR = (
    "owner xloc yloc des effic mobil off loyal terr0 terr1 terr2 terr3 dterr xdist ydist avail "
    f"elev work coastal newdes min gold fert ocontent uran oldown {_STOCKS} "
    f"{_for_each_commodity('dist')} {_for_each_commodity('del')} "
    "mines pstage ptime che che_target fallout access road rail dfense"
).split()
DEITY_ONLY_COLUMNS = frozenset(
    ["loyal", "dterr", "elev", "mines", "pstage", "ptime", "che", "che_target"]
)
_PLAYER_SECTOR = [name for name in _DEITY_SECTOR if name not in DEITY_ONLY_COLUMNS]
# The columns of a player's `xdump sect`, and of the deity's.
SECTOR_COLUMNS = (_PLAYER_SECTOR, _DEITY_SECTOR)

_NAMES = {
    "version": (
        "version maxnoc privname privlog world_x world_y etu_per_update update_window "
        "update_demand update_wantmin update_demandtimes game_days game_hours all_bleed "
        "auto_power blitz bridgetowers easy_bridges fallout godnews go_renew guinea_pigs hidden "
        "interdict_att loans lose_contact market mob_access nofood nomobcost no_fort_fire "
        "no_plague railways res_pop super_bars tech_pop btu_build_rate m_m_p_d max_btus "
        "max_idle max_idle_visitor login_grace_time players_at_00 easy_tech level_age_rate "
        "tech_log_base ally_factor edu_avg hap_avg edu_cons hap_cons sect_mob_scale "
        "sect_mob_max buil_bh buil_bc buil_bt buil_tower_bh buil_tower_bc buil_tower_bt "
        "land_mob_scale land_grow_scale land_mob_max money_land plane_mob_scale "
        "plane_grow_scale plane_mob_max money_plane ship_mob_scale ship_grow_scale ship_mob_max "
        "money_ship torpedo_damage fort_max_interdiction_range land_max_interdiction_range "
        "ship_max_interdiction_range flakscale combat_mob people_damage unit_damage "
        "collateral_dam assault_penalty fire_range_factor sect_mob_neg_factor uwbrate money_civ "
        "money_mil money_res money_uw babyeat bankint eatrate fcrate fgrate obrate "
        "rollover_avail_max decay_per_etu fallout_spread drnuke_const mark_delay trade_delay "
        "buytax tradetax trade_1_dist trade_2_dist trade_3_dist trade_1 trade_2 trade_3 "
        "trade_ally_bonus trade_ally_cut"
    ),
    "country": (
        "cnum flags ip userid xcap ycap update tgms ann timeused btu access milreserve money "
        "login logout newstim annotim tech research education happiness"
    ),
    "lost": ("timestamp owner type id x y"),
    "ship": (f"{_UNIT} fleet {_STOCKS} access name rflags rpath"),
    "plane": (f"{_UNIT} wing range harden ship land flags access theta"),
    "land": (f"{_UNIT} army ship harden retreat rflags rpath {_STOCKS} land access"),
    "nuke": (f"{_UNIT} stockpile plane"),
    "sect-chr": (
        f"uid name mnem terrain prd peffic mob0 mob1 nav pkg ostr dstr {_MATERIALS} bwork cost "
        "maint maxpop flags"
    ),
    "product": (
        "uid name sname ctype0 ctype1 ctype2 camt0 camt1 camt2 bwork type level cost nrndx "
        "nrdep nlndx nlmin nllag"
    ),
    "item": ("uid name mnem power sell lbs pkg0 pkg1 pkg2 pkg3 pkg4 melt_denom"),
    "ship-chr": (
        f"type name {_STOCKS} {_MATERIALS} armor speed visib vrnge frnge glim nxlight nchoppers "
        "bwork tech cost flags nplanes nland"
    ),
    "plane-chr": (
        f"type name {_MATERIALS} bwork tech cost acc load att def range fuel stealth flags"
    ),
    "land-chr": (
        f"type name {_STOCKS} {_MATERIALS} bwork tech cost att def vul spd vis spy rmax frg acc "
        "dam ammo aaf flags nxlight nland"
    ),
    "nuke-chr": (f"type name {_MATERIALS} blast dam bwork tech cost weight flags"),
}

USUAL_COLUMNS = {table: tuple(names.split()) for table, names in _NAMES.items()}
