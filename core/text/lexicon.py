"""Short model-written word lists, without accents.

The usual stop lists drop words that matter in reviews ("order", "help", "work", "bon"), so
English and French have their own. Other languages use stopwords-iso.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP = {
    "en": _words(
        """a about above actually after again against ago all almost already also although always
        am an and another any anymore anyone anything anyway are aren't around as at away be because
        been before being below between both but by came can can't cannot cant come could couldn't
        did didn't didnt do does doesn't doesnt doing don don't done dont down during each either
        else enough etc even ever every everything few first for from get gets getting give given
        gives go goes going gone got had hadn't has hasn't have haven't having he her here hers him
        his how however i i'd i'll i'm i've if im in instead into is isn't it it's its itself ive
        just keep keeps know last least less let ll lot lots made make makes making many may maybe
        me might more most much must my myself need needs neither never no nor not nothing now of
        off often on once one only onto or other others our out over own per please pls put quite
        rather re really said same say says see seem seems she should shouldn't since so some
        someone something sometimes still such take takes tell than that that's the their them then
        there there's these they they're thing things think this those though through to too took
        tried try trying two u under until up upon ur us use used using ve very via want wanted
        wants was wasn't way we well went were weren't what what's when whenever where whether which
        while who why will with within without won't wont would wouldn't yes yet you you're your
        able three four five"""
    ),
    "fr": _words(
        """a afin ai aie ailleurs ainsi ait alors apres as assez au aucun aucune aujourd aupres aura
        aurai aurais aurait aussi autant autre autres aux avaient avais avait avant avec avez avions
        avoir avons ayant beaucoup bonjour bref c ca car ce ceci cela celle celles celui cependant
        ces cest cet cette ceux chaque chez chose ci comme comment contre cordialement d dans de
        dedans deja depuis des deux devant dire dis dit dois doit donc dont du elle elles en encore
        enfin ensuite entre es est et etaient etais etait etant etc ete etes etre eu eux fais
        faire faisait fait faites faut fois font grace hui ici il ils j jai jamais je jusqu jusque
        juste l la laquelle le lequel les leur leurs lors lorsqu lorsque lui m ma maintenant mais
        malgre me meme memes mes met mettre mien moi moins mon n ne ni non nos notre nous on ont ou
        oui par parce parfois pas pendant peu peut peuvent peux plus plusieurs plutot pour pourquoi
        pourtant pouvoir pu puis puisque qu quand quasi que quel quelle quelque quelques qui quoi
        rien s sa sans sauf se semble sera serait ses si sinon soit sommes son sont sous souvent
        suis sur surtout svp t ta tant te tel telle tellement tes toi ton toujours tous tout toute
        toutes tres trop tu un une va vais vers veut veux via voila voir voire vos votre vous
        vraiment vu y trois quatre cinq"""
    ),
}

NEGATIONS = _words(
    """no not never can't cannot cant couldn't didn't didnt doesn't doesnt don't dont hasn't haven't
    isn't aren't wasn't won't wont wouldn't pas non jamais aucun aucune"""
)
# All the words that reverse the sense of their neighbour: "too many ads", "fonctionne mal".
REVERSERS = NEGATIONS | _words("impossible too unable without mal sans trop")

# Stop words that may stand inside a name. Any other ends the phrase.
LINKS = _words(
    """of to for the in on and my with up out
    de du des d la le l les a au aux en et sur par pour me se"""
)
# A word that often follows one of these is a noun.
DETERMINERS = _words(
    """the a an my your their our its
    le la l les un une des du mon ma mes votre vos leur leurs ce cette ces au aux"""
)
# Proper names that any review may use without naming the product.
PLATFORMS = _words(
    """android apple bluetooth chrome chromecast google internet ios ipad iphone linux mac
    mastercard pay paypal play store visa wi-fi wifi windows"""
)
# Adjectives that make a name on their own.
QUALITIES = _words(
    """cheap convenient easy efficient expensive fast friendly helpful intuitive quick reliable safe
    simple slow useful
    cher clair complet efficace facile fiable intuitif lent pratique rapide utile"""
)

# Words that praise or scorn, and name no subject.
PRAISE = _words(
    """adore aime amazing awesome beautiful best better bien bon bonne bravo brilliant conseille
    content contente cool correct enjoy enjoyed excellent excellente extra fab fabulous fantastic
    fine formidable genial geniale glad good great happy impec impeccable impressed incroyable like
    liked love loved lovely loving magnifique marvellous meilleur meilleure merci nice nickel ok
    okay outstanding parfait parfaite perfect ras ravi ravie recommande recommend recommended redire
    satisfaisant satisfait satisfaite satisfied super superb superbe sympa terrific thank thanks top
    wonderful wow"""
)
SCORN = _words(
    """awful bad bof catastrophe catastrophique deplorable decevant decevante decu decue
    disappointed disappointing fuir garbage hate horrible lamentable mal mauvais mauvaise mediocre
    meh naze nul nulle pathetic pire poor rubbish sucks terrible trash useless worse worst zero"""
)
# These also hold words that carry a sentiment and may name a subject too.
POSITIVE = PRAISE | _words(
    """agreable aimable bonnes bons clair claire competent competente complete efficace facile
    facilement fiable fluide intuitif intuitive parfaitement plaisir pratique rapide reactif simple
    sympathique utile
    accurate affordable clean clear comfortable convenient courteous easily easy efficient fast
    friendly fun handy helpful helps intuitive perfectly pleasant polite quick reliable safe smooth
    useful"""
)
NEGATIVE = SCORN | _words(
    """agacant arnaque attente bloque bloquee bug bugs casse cher complique deception deconseille
    desagreable desastre disparu echec erreur erreurs eviter faux fige honte honteux illisible
    impossible inacceptable inadmissible incompetent incomprehensible injoignable instable inutile
    inutilisable lent lente lenteur malheureusement panne penible perdu plantage plante probleme
    problemes rame refus refuse refusee retard scandaleux
    annoying barely blocked blurry broke broken buffering buggy bugs charged clunky confusing
    constant constantly crash crashed crashes crashing damaged delay delayed difficult dirty
    disappeared disconnects drains error errors expensive fail failed fails faulty freeze freezes
    freezing frozen frustrating glitch glitches glitchy hard inaccurate incorrect issue issues joke
    keeps lag laggy lags late lost mess misleading nightmare overcharged overpriced problem problems
    refuse refused refuses ridiculous rip-off rude ruined scam slow spam stopped stuck stupid
    unacceptable unfortunately unhelpful unreliable unusable vanished waste wrong"""
)
# Words that say nothing on their own: "great app" has no more content than "great".
FILLER = _words(
    """absolutely ap app appli application applications apps avis etoile etoiles experience
    extremely far general highly instant job moment overall pretty product produit review star
    stars totally dommage faudrait franchement mieux
    six sept huit dix quinze vingt trente seven eight nine ten twenty thirty
    seconde secondes minute minutes min mins heure heures jour jours semaine semaines mois an ans
    second seconds hour hours day days week weeks month months year years yrs"""
)
UNHAPPY_EMOJI = frozenset("👎😡😠🤬💩🤮🤢😤😞😔😢😭😒🙄😕🙁☹😩😫😖❌🖕💔")
