import campaign.models.fields
import datetime
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn_length', models.CharField(default='24h', help_text='Such as 24h, 2d or 90m. With off, only the GM ends a turn.', max_length=32, validators=[campaign.models.fields.validate_duration], verbose_name='turn length')),
                ('turn_schedule', models.CharField(blank=True, help_text='A cron line in place of the length: “0 21 * * 1-5” is 21:00 on weekdays.', max_length=100, validators=[campaign.models.fields.validate_schedule], verbose_name='turn schedule')),
                ('timezone', models.CharField(default='Europe/Moscow', help_text='For the schedule and deadlines, such as Europe/London.', max_length=64, validators=[campaign.models.fields.validate_timezone], verbose_name='time zone')),
                ('end_when_ready', models.BooleanField(default=False, help_text='Do not wait for the deadline once every PC is ready.', verbose_name='end when all are ready')),
                ('wait_for_gm', models.BooleanField(default=False, help_text="A turn's clock starts at the GM's first post in it.", verbose_name='wait for the GM')),
                ('review', models.CharField(choices=[('never', 'never'), ('claims', 'if an order holds a claim'), ('always', 'always')], default='claims', help_text='When a turn waits for the GM in place of ending by itself.', max_length=8, verbose_name='review')),
                ('remind_before', models.CharField(default='3h', help_text='How long before the deadline the awaited are reminded; off for never.', max_length=32, validators=[campaign.models.fields.validate_duration], verbose_name='remind before')),
                ('idle_turns', models.PositiveIntegerField(default=3, help_text='A turn is idle if all players were silent, or the GM was. 0 never pauses.', validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='idle turns before a pause')),
                ('rest_hp', models.CharField(default='25%', help_text='A share of the maximum (25%), a number or dice.', max_length=100, validators=[campaign.models.fields.validate_share], verbose_name='HP from a rest')),
                ('rest_psyche', models.CharField(default='25%', help_text='A share of the maximum (25%), a number or dice.', max_length=100, validators=[campaign.models.fields.validate_share], verbose_name='psyche from a rest')),
                ('rest_every', models.PositiveIntegerField(default=0, help_text="0 leaves rests to the GM's call.", validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='rest every … turns')),
                ('companion_death', models.CharField(default='10', help_text='A number or dice, lost by every PC in that location.', max_length=100, validators=[campaign.models.fields.validate_amount], verbose_name="psyche lost at a companion's death")),
                ('shock_at', models.CharField(default='20%', help_text='One loss of psyche that shocks: 20%, a number or off.', max_length=16, validators=[campaign.models.fields.validate_limit], verbose_name='shock at')),
                ('bleed_out', models.PositiveIntegerField(default=0, help_text='Whole turns left to save a dying PC. 0 is no limit.', validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='turns to bleed out')),
                ('title', models.CharField(max_length=128, validators=[campaign.models.fields.validate_name], verbose_name='title')),
                ('system', models.CharField(choices=[('risus', 'Risus'), ('d20', 'd20')], max_length=16, verbose_name='game')),
                ('language', models.CharField(choices=[('ru', 'Русский'), ('en', 'English')], default='ru', help_text='The bot writes to the chat in it.', max_length=2, verbose_name='language')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='created')),
                ('transport', models.CharField(default='telegram', max_length=16)),
                ('chat_id', models.BigIntegerField(blank=True, null=True)),
                ('thread_id', models.BigIntegerField(blank=True, null=True)),
                ('share_token', models.CharField(blank=True, max_length=64, null=True, unique=True)),
                ('turn', models.PositiveIntegerField(default=1, verbose_name='turn')),
                ('paused', models.BooleanField(default=False, verbose_name='paused')),
                ('held', models.BooleanField(default=False)),
                ('rest_called', models.BooleanField(default=False)),
                ('idle_streak', models.PositiveIntegerField(default=0)),
                ('turn_opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deadline', models.DateTimeField(blank=True, null=True, verbose_name='deadline')),
                ('wake_at', models.DateTimeField(blank=True, db_index=True, null=True)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('clock_offset', models.DurationField(default=datetime.timedelta)),
                ('player_seen_turn', models.PositiveIntegerField(default=0)),
                ('gm_seen_turn', models.PositiveIntegerField(default=0)),
                ('gm_posted_turn', models.PositiveIntegerField(default=0)),
                ('last_entry', models.PositiveIntegerField(default=0)),
                ('card_digest', models.CharField(blank=True, max_length=32)),
            ],
            options={
                'verbose_name': 'campaign',
                'verbose_name_plural': 'campaigns',
            },
        ),
        migrations.CreateModel(
            name='Lease',
            fields=[
                ('name', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('holder', models.CharField(max_length=200)),
                ('expires', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('description', models.TextField(blank=True, help_text='Players can read it.', max_length=4000, verbose_name='description')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='name')),
                ('pc', models.BooleanField(default=False, help_text='A PC with no player can be claimed with /join.', verbose_name='player character')),
                ('notes', models.TextField(blank=True, help_text='Players never see them.', max_length=4000, verbose_name="GM's notes")),
                ('hidden', models.BooleanField(default=False, help_text='Out of play, and unknown to the players.', verbose_name='hidden')),
                ('benched', models.BooleanField(default=False, help_text='Out of play: not awaited, targeted or drained.', verbose_name='benched')),
                ('met', models.BooleanField(default=False)),
                ('status', models.CharField(choices=[('active', 'active'), ('defeated', 'defeated'), ('dying', 'dying'), ('unconscious', 'unconscious'), ('dead', 'dead')], default='active', max_length=16, verbose_name='status')),
                ('hp', models.PositiveIntegerField(blank=True, null=True, validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='HP')),
                ('max_hp', models.PositiveIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000000)], verbose_name='maximum HP')),
                ('burns', models.PositiveIntegerField(default=0, help_text='What treating the burns gives back to maximum HP.', validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='burns')),
                ('dying_since', models.PositiveIntegerField(blank=True, null=True)),
                ('psyche', models.PositiveIntegerField(blank=True, help_text='Leave it empty for one that knows no fear.', null=True, validators=[django.core.validators.MaxValueValidator(1000000)], verbose_name='psyche')),
                ('max_psyche', models.PositiveIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000000)], verbose_name='maximum psyche')),
                ('horror', models.CharField(blank=True, help_text='Psyche lost at the first sight of it: a number or dice.', max_length=100, validators=[campaign.models.fields.validate_amount], verbose_name='horror')),
                ('horrors_seen', models.JSONField(blank=True, default=list)),
                ('ready', models.BooleanField(default=False)),
                ('fought_turn', models.PositiveIntegerField(default=0)),
                ('away', models.BooleanField(default=False)),
                ('away_until', models.DateTimeField(blank=True, null=True)),
                ('posted_turn', models.PositiveIntegerField(default=0)),
                ('seen_turn', models.PositiveIntegerField(default=0)),
                ('busy', models.BooleanField(default=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='characters', to='campaign.campaign', verbose_name='campaign')),
            ],
            options={
                'verbose_name': 'character',
                'verbose_name_plural': 'characters',
            },
        ),
        migrations.CreateModel(
            name='Incoming',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('bot_id', models.BigIntegerField()),
                ('update_id', models.BigIntegerField()),
                ('chat_id', models.BigIntegerField()),
                ('payload', models.TextField()),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('applied', 'Applied'), ('aside', 'Aside')], default='waiting', max_length=8)),
                ('error', models.TextField(blank=True, default='')),
                ('received', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'indexes': [models.Index(fields=['state', 'id'], name='incoming_queue')],
                'constraints': [models.UniqueConstraint(fields=('bot_id', 'update_id'), name='incoming_once')],
            },
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='name')),
                ('description', models.TextField(blank=True, help_text='Players can read it.', max_length=4000, verbose_name='description')),
                ('skill', models.CharField(blank=True, help_text='The skill that it is used with.', max_length=64, verbose_name='skill')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='items', to='campaign.campaign', verbose_name='campaign')),
            ],
            options={
                'verbose_name': 'item',
                'verbose_name_plural': 'items',
            },
        ),
        migrations.CreateModel(
            name='Keyboard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(max_length=16, unique=True)),
                ('transport', models.CharField(max_length=16)),
                ('chat_id', models.BigIntegerField()),
                ('thread_id', models.BigIntegerField(blank=True, null=True)),
                ('key', models.CharField(max_length=80)),
                ('rows', models.JSONField()),
                ('spent', models.JSONField(default=list)),
                ('replaced', models.BooleanField(default=False)),
                ('typist_id', models.BigIntegerField(blank=True, null=True)),
                ('typing_until', models.DateTimeField(blank=True, null=True)),
                ('typing_for', models.JSONField(blank=True, null=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='keyboards', to='campaign.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Location',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='name')),
                ('description', models.TextField(blank=True, help_text='Players can read it.', max_length=4000, verbose_name='description')),
                ('drain', models.CharField(blank=True, help_text='A number or dice, such as 1d6. A negative drain soothes.', max_length=100, validators=[campaign.models.fields.validate_amount], verbose_name='psyche drain')),
                ('open', models.BooleanField(default=False, help_text='Players may order a move here.', verbose_name='open')),
                ('rest_called', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='locations', to='campaign.campaign', verbose_name='campaign')),
            ],
            options={
                'verbose_name': 'location',
                'verbose_name_plural': 'locations',
            },
        ),
        migrations.CreateModel(
            name='Holding',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('count', models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000000)], verbose_name='count')),
                ('character', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='inventory', to='campaign.character')),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holdings', to='campaign.item', verbose_name='item')),
                ('location', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='inventory', to='campaign.location')),
            ],
            options={
                'verbose_name': 'belonging',
                'verbose_name_plural': 'inventory',
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='character',
            name='heading',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.location'),
        ),
        migrations.AddField(
            model_name='character',
            name='location',
            field=models.ForeignKey(blank=True, help_text='A creature with no location waits in the bestiary, to be spawned from.', null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='characters', to='campaign.location', verbose_name='location'),
        ),
        migrations.CreateModel(
            name='Outgoing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('transport', models.CharField(max_length=16)),
                ('chat_id', models.BigIntegerField()),
                ('thread_id', models.BigIntegerField(blank=True, null=True)),
                ('kind', models.CharField(choices=[('send', 'Send'), ('edit', 'Edit'), ('buttons', 'Buttons'), ('pin', 'Pin'), ('unpin', 'Unpin'), ('file', 'File'), ('photo', 'Photo'), ('commands', 'Commands'), ('sign_in', 'Sign In')], default='send', max_length=8)),
                ('key', models.CharField(blank=True, default='', max_length=80)),
                ('text', models.TextField(blank=True, default='')),
                ('buttons', models.JSONField(blank=True, null=True)),
                ('reply_to', models.BigIntegerField(blank=True, null=True)),
                ('details', models.JSONField(blank=True, null=True)),
                ('content', models.BinaryField(blank=True, null=True)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('held', 'The chat is out of reach'), ('sent', 'Delivered'), ('dropped', 'No longer needed'), ('failed', 'Rejected by Telegram')], default='waiting', max_length=8)),
                ('parts_sent', models.PositiveIntegerField(default=0)),
                ('message_id', models.BigIntegerField(blank=True, null=True)),
                ('error', models.TextField(blank=True, default='')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='outgoing', to='campaign.campaign')),
            ],
            options={
                'verbose_name': 'bot message',
                'verbose_name_plural': 'bot messages',
            },
        ),
        migrations.CreateModel(
            name='Person',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('telegram_id', models.BigIntegerField(blank=True, null=True, unique=True, verbose_name='Telegram id')),
                ('username', models.CharField(blank=True, db_index=True, max_length=64, verbose_name='Telegram username')),
                ('name', models.CharField(blank=True, max_length=130, verbose_name='name')),
                ('language', models.CharField(blank=True, max_length=2)),
                ('started', models.BooleanField(default=False)),
                ('current', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.campaign')),
                ('user', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='person', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'person',
                'verbose_name_plural': 'people',
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(verbose_name='number')),
                ('turn', models.PositiveIntegerField(verbose_name='turn')),
                ('at', models.DateTimeField(verbose_name='when')),
                ('version', models.PositiveSmallIntegerField(default=1)),
                ('events', models.JSONField(default=list)),
                ('changes', models.JSONField(default=list)),
                ('dice', models.JSONField(default=list)),
                ('note', models.TextField(blank=True)),
                ('public', models.BooleanField(default=True)),
                ('changed', models.BooleanField(default=False)),
                ('undoes', models.PositiveIntegerField(null=True)),
                ('undone_by', models.PositiveIntegerField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='campaign.campaign')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.person', verbose_name='who')),
            ],
            options={
                'verbose_name': 'journal entry',
                'verbose_name_plural': 'journal',
            },
        ),
        migrations.AddField(
            model_name='character',
            name='player',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='characters', to='campaign.person', verbose_name='player'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='gms',
            field=models.ManyToManyField(blank=True, related_name='mastered', to='campaign.person', verbose_name='GMs'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='owner',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='owned', to='campaign.person', verbose_name='GM'),
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField(verbose_name='turn')),
                ('at', models.DateTimeField(verbose_name='when')),
                ('after_entry', models.PositiveIntegerField(default=0)),
                ('author', models.CharField(blank=True, max_length=130, verbose_name='author')),
                ('text', models.TextField(verbose_name='text')),
                ('html', models.TextField(blank=True)),
                ('picture', models.ImageField(blank=True, upload_to='posts', verbose_name='picture')),
                ('hidden', models.BooleanField(default=False, verbose_name='hidden')),
                ('waiting', models.BooleanField(default=False)),
                ('chat_id', models.BigIntegerField(blank=True, null=True)),
                ('message_id', models.BigIntegerField(blank=True, null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='campaign.campaign')),
                ('character', models.ForeignKey(blank=True, db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='posts', to='campaign.character', verbose_name='character')),
                ('person', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='posts', to='campaign.person')),
            ],
            options={
                'verbose_name': 'post',
                'verbose_name_plural': 'posts',
            },
        ),
        migrations.CreateModel(
            name='PostRevision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('replaced_at', models.DateTimeField(verbose_name='replaced')),
                ('text', models.TextField(verbose_name='text')),
                ('html', models.TextField(blank=True)),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='campaign.post')),
            ],
            options={
                'verbose_name': 'earlier text',
                'verbose_name_plural': 'history',
            },
        ),
        migrations.CreateModel(
            name='Request',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('payload', models.JSONField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests', to='campaign.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests', to='campaign.character')),
            ],
            options={
                'verbose_name': 'request',
                'verbose_name_plural': 'requests',
            },
        ),
        migrations.CreateModel(
            name='Skill',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='skill')),
                ('level', models.IntegerField(default=1, validators=[django.core.validators.MinValueValidator(-1000000), django.core.validators.MaxValueValidator(1000000)], verbose_name='level')),
                ('covers', models.CharField(blank=True, max_length=300, verbose_name='covers')),
                ('character', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='skills', to='campaign.character')),
            ],
            options={
                'verbose_name': 'skill',
                'verbose_name_plural': 'skills',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Threshold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='effect')),
                ('percent', models.PositiveIntegerField(help_text='Only the worst threshold reached applies.', validators=[django.core.validators.MaxValueValidator(100)], verbose_name='psyche at or under, %')),
                ('modifier', models.IntegerField(help_text='To checks, exchanges, attacks and defences.', validators=[django.core.validators.MinValueValidator(-1000000), django.core.validators.MaxValueValidator(1000000)], verbose_name='modifier')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='thresholds', to='campaign.campaign')),
            ],
            options={
                'verbose_name': 'psyche threshold',
                'verbose_name_plural': 'psyche thresholds',
                'ordering': ['-percent'],
            },
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(verbose_name='number')),
                ('opened_at', models.DateTimeField(verbose_name='opened')),
                ('ended_at', models.DateTimeField(verbose_name='ended')),
                ('psyche', models.JSONField(blank=True, default=dict)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='campaign.campaign')),
            ],
            options={
                'verbose_name': 'turn',
                'verbose_name_plural': 'turns',
            },
        ),
        migrations.CreateModel(
            name='Effect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, validators=[campaign.models.fields.validate_name], verbose_name='effect')),
                ('modifier', models.IntegerField(default=0, validators=[django.core.validators.MinValueValidator(-1000000), django.core.validators.MaxValueValidator(1000000)], verbose_name='to rolls')),
                ('hp', models.CharField(blank=True, max_length=100, validators=[campaign.models.fields.validate_amount], verbose_name='HP each turn')),
                ('psyche', models.CharField(blank=True, max_length=100, validators=[campaign.models.fields.validate_amount], verbose_name='psyche each turn')),
                ('last_turn', models.PositiveIntegerField(blank=True, null=True, verbose_name='through turn')),
                ('until_rest', models.BooleanField(default=False, verbose_name='until rest')),
                ('character', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='effects', to='campaign.character')),
            ],
            options={
                'verbose_name': 'effect',
                'verbose_name_plural': 'effects',
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('character', 'name'), name='one_effect_of_a_name')],
            },
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_item_of_a_name'),
        ),
        migrations.AddIndex(
            model_name='keyboard',
            index=models.Index(fields=['chat_id', 'key'], name='keyboard_of_message'),
        ),
        migrations.AddIndex(
            model_name='keyboard',
            index=models.Index(condition=models.Q(('typist_id__isnull', False)), fields=['typist_id'], name='keyboard_awaiting'),
        ),
        migrations.AddConstraint(
            model_name='location',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_location_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.UniqueConstraint(fields=('character', 'item'), name='one_holding_carried'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.UniqueConstraint(fields=('location', 'item'), name='one_holding_lying'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.CheckConstraint(condition=models.Q(('count__gte', 1)), name='holding_not_empty'),
        ),
        migrations.AddConstraint(
            model_name='holding',
            constraint=models.CheckConstraint(condition=models.Q(('character', None), ('location', None), _connector='XOR'), name='holding_in_one_place'),
        ),
        migrations.AddIndex(
            model_name='outgoing',
            index=models.Index(fields=['transport', 'state', 'chat_id', 'id'], name='outgoing_queue'),
        ),
        migrations.AddIndex(
            model_name='outgoing',
            index=models.Index(fields=['campaign', 'state'], name='outgoing_of_campaign'),
        ),
        migrations.AddIndex(
            model_name='outgoing',
            index=models.Index(condition=models.Q(('key__gt', '')), fields=['chat_id', 'key'], name='outgoing_keyed'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('changed', True)), fields=['campaign', 'number'], name='entry_changed'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='one_entry_of_a_number'),
        ),
        migrations.AddIndex(
            model_name='character',
            index=models.Index(fields=['campaign', 'busy'], name='character_busy'),
        ),
        migrations.AddIndex(
            model_name='character',
            index=models.Index(fields=['campaign', 'pc'], name='character_pc'),
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.UniqueConstraint(fields=('campaign', 'name'), name='one_character_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.CheckConstraint(condition=models.Q(('hp__lte', models.F('max_hp'))), name='hp_within_maximum', violation_error_message='HP cannot exceed their maximum.'),
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.CheckConstraint(condition=models.Q(('psyche__lte', models.F('max_psyche'))), name='psyche_within_maximum', violation_error_message='Psyche cannot exceed its maximum.'),
        ),
        migrations.AddConstraint(
            model_name='campaign',
            constraint=models.UniqueConstraint(fields=('chat_id', 'thread_id'), name='one_campaign_in_a_topic'),
        ),
        migrations.AddConstraint(
            model_name='campaign',
            constraint=models.UniqueConstraint(condition=models.Q(('thread_id', None)), fields=('chat_id',), name='one_campaign_in_a_chat'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['campaign', 'turn'], name='post_turn'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['chat_id', 'message_id'], name='post_message'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('waiting', True)), fields=['campaign'], name='post_waiting'),
        ),
        migrations.AddConstraint(
            model_name='skill',
            constraint=models.UniqueConstraint(fields=('character', 'name'), name='one_skill_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='threshold',
            constraint=models.UniqueConstraint(fields=('campaign', 'percent'), name='one_threshold_at_a_percent'),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='a_turn_ends_once'),
        ),
    ]
